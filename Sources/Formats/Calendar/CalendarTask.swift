import Core

/// A to-do as a `VTODO` of iCalendar.
enum CalendarTask {
  /// The properties for what the standard has no word for. Other apps pass over them.
  enum Extension: String {
    /// The rule, where an `RRULE` would be wrong: on a completed task, or one with no date.
    case rule = "X-VIGIL-RRULE"
    case repeatFrom = "X-VIGIL-REPEAT-FROM"
    /// The day until which it is hidden, where `DTSTART` cannot be that day.
    case wait = "X-VIGIL-WAIT"
    case priority = "X-VIGIL-PRIORITY"
  }
}
