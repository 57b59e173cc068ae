import Core

/// A to-do as a `VTODO` of iCalendar.
enum CalendarTask {
  /// The properties for what the standard has no word for. Other apps pass over them.
  enum Extension: String {
    /// The rule, where an `RRULE` would be wrong: on a completed task, or one with no date.
    case rule = "X-VIGIL-RRULE"
    case repeatFrom = "X-VIGIL-REPEAT-FROM"
    /// The day until which it is hidden, or ``noWait``, where `DTSTART` is not that day.
    case wait = "X-VIGIL-WAIT"
    case priority = "X-VIGIL-PRIORITY"
  }

  static let noWait: String = "none"

  static func lastSecond(of day: Day, in zone: Zone) -> Instant {
    zone.midnight(of: day + 1) - 1
  }
}
