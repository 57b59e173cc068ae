import Core

extension Client {
  /// A timer and the day around it, at the time when the daemon answered.
  public struct Status: Sendable {
    /// The timer. An idle fast has the goal that it would start with today.
    public let timer: GoalTimer
    /// The seconds counted so far.
    public let elapsed: Int
    /// The seconds left to the goal.
    public let remaining: Int
    /// The share of the goal that has passed. It may pass 1.
    public let progress: Double
    /// When the last fast ended. It is set only for the fast, between two runs.
    public let lastEnd: Instant?
    /// The seconds since `lastEnd`.
    public let sinceLast: Int?
    /// When the eating window ends, or ended. It is set only for the fast, between two runs.
    public let windowEnd: Instant?
    /// The other timers that are running or paused.
    public let others: [GoalTimer]
    /// The pomodoro cycle, if one is going on.
    public let pomodoro: Pomodoro?

    init(json: JSON) throws {
      timer = try GoalTimer(key: String(json: json["timer"]), json: json)
      elapsed = try Int(json: json["elapsed"])
      remaining = try Int(json: json["remaining"])
      progress = try Double(json: json["progress"])
      lastEnd = try Instant?(json: json["lastEnd"])
      sinceLast = try Int?(json: json["sinceLast"])
      windowEnd = try Instant?(json: json["windowEnd"])
      pomodoro = try Pomodoro?(json: json["pomodoro"])
      let othersByName = json["others"].object ?? JSONObject()
      others = try othersByName.map { name, timer in try GoalTimer(key: name, json: timer) }
    }
  }
}
