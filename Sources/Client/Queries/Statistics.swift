import Core

extension Client {
  /// Totals and streaks over finished fasts.
  ///
  /// A streak counts local days: the day on which a fast that met its goal ended, and each whole
  /// day that it covered.
  public struct Statistics: Sendable, Equatable {
    /// How many fasts there are.
    public let count: Int
    /// How many of them met their goal.
    public let goalsMet: Int
    /// Their lengths added up.
    public let totalSeconds: Int
    /// Their average length, or zero if there are none.
    public let averageSeconds: Int
    /// The length of the longest, or zero if there are none.
    public let longestSeconds: Int
    /// The days in the streak that still goes on, or `nil` if streaks are turned off.
    public let currentStreak: Int?
    /// The days in the longest streak, or `nil` if streaks are turned off.
    public let longestStreak: Int?
    /// The time of day at which they usually start, in seconds since midnight, if there are any.
    public let usualStart: Int?
    /// The same for their ends.
    public let usualEnd: Int?
    /// How they differ from the period before, if both ends of a range were given and there is one.
    package let change: PeriodChange?

    init(json: JSON) throws {
      count = try Int(json: json["count"])
      goalsMet = try Int(json: json["goalsMet"])
      totalSeconds = try Int(json: json["totalSeconds"])
      averageSeconds = try Int(json: json["averageSeconds"])
      longestSeconds = try Int(json: json["longestSeconds"])
      currentStreak = try Int?(json: json["currentStreak"])
      longestStreak = try Int?(json: json["longestStreak"])
      usualStart = json["usualStart"].string.flatMap(LocalTime.time(reading:))
      usualEnd = json["usualEnd"].string.flatMap(LocalTime.time(reading:))
      change = try PeriodChange(ifAny: json["change"])
    }
  }
}
