/// What a calendar and a clock on the wall show.
package struct LocalTime: Equatable, Sendable {
  package let day: Day
  /// Seconds since midnight.
  package let time: Int

  package init(day: Day, time: Int) {
    self.day = day
    self.time = time
  }

  package init(_ instant: Instant, offset: Int) {
    let seconds = instant.seconds + offset
    day = Day(number: seconds.flooredDivision(by: Day.length))
    time = seconds - day.number * Day.length
  }

  package var seconds: Int { day.number * Day.length + time }

  package var hoursAndMinutes: String { (time / 3600).padded(2) + ":" + (time / 60 % 60).padded(2) }

  package func text(separator: String) -> String {
    day.description + separator + hoursAndMinutes + ":" + (time % 60).padded(2)
  }
}

/// A time zone. The shell supplies the rule, so that the core reads no files.
package struct Zone: Sendable {
  package static let utc: Zone = Zone { _ in 0 }
  package static let offsets: ClosedRange<Int> = -86_399...86_399

  /// Seconds east of UTC at an instant.
  package let offset: @Sendable (Instant) -> Int

  package init(offset: @escaping @Sendable (Instant) -> Int) { self.offset = offset }

  package func local(_ instant: Instant) -> LocalTime {
    LocalTime(instant, offset: offset(instant))
  }
  package func moment(_ instant: Instant) -> Moment { Moment(instant, offset: offset(instant)) }

  /// Each instant at which clocks show `local`: none if a clock change skips it, two if one doubles it.
  package func instants(at local: LocalTime) -> [Instant] {
    let guess = Instant(seconds: local.seconds)
    let (before, after) = (offset(guess + -Day.length), offset(guess + Day.length))
    return (before == after ? [before] : [before, after]).map { guess + -$0 }.filter {
      self.local($0) == local
    }
  }

  /// The first instant at which clocks show `local`; for a skipped time, as if they had not changed yet.
  package func instant(at local: LocalTime) -> Instant {
    instants(at: local).first
      ?? Instant(seconds: local.seconds - offset(Instant(seconds: local.seconds - Day.length)))
  }

  package static func text(offset: Int) -> String {
    (offset < 0 ? "-" : "+") + (abs(offset) / 3600).padded(2) + ":"
      + (abs(offset) / 60 % 60).padded(2)
  }
}
