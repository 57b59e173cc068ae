extension Instant {
  /// What a calendar and a clock show at an instant.
  public struct Parts: Hashable, Sendable {
    /// The day.
    public let day: Day
    /// The hour, from 0 to 23.
    public let hour: Int
    /// The minute, from 0 to 59.
    public let minute: Int
    /// The second, from 0 to 59.
    public let second: Int
  }

  /// Makes the instant at which clocks that are `offset` seconds east of UTC show this time.
  ///
  /// Returns `nil` if no clock shows it, if the offset is a day or more, or if the instant is
  /// outside the range that ``init(seconds:)`` clamps to.
  public init?(day: Day, hour: Int = 0, minute: Int = 0, second: Int = 0, offset: Int = 0) {
    guard let time = LocalTime.time(hour: hour, minute: minute, second: second),
      Zone.offsets.contains(offset),
      let moment = Moment(LocalTime(day: day, time: time), offset: offset)
    else { return nil }
    self = moment.instant
  }

  /// The day and the time on clocks that are `offset` seconds east of UTC.
  ///
  /// The offset is clamped to less than a day either way.
  public func parts(offset: Int = 0) -> Parts {
    let local = LocalTime(self, offset: offset.clamped(to: Zone.offsets))
    return Parts(day: local.day, hour: local.hour, minute: local.minute, second: local.second)
  }
}
