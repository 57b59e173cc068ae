/// What a calendar and a clock on the wall show. It takes a ``Zone`` to say which instant that is.
package struct LocalTime: Equatable, Sendable {
  /// The `time` at which a clock shows 12:00.
  package static let noon: Int = 12 * Length.hour

  package let day: Day
  /// Seconds since midnight.
  package let time: Int

  package init(day: Day, time: Int) {
    self.day = day
    self.time = time
  }

  /// What clocks that are `offset` seconds east of UTC show at `instant`.
  package init(_ instant: Instant, offset: Int) {
    let seconds = instant.seconds + offset
    day = Day(number: seconds.flooredDivision(by: Day.length))
    time = seconds - day.number * Day.length
  }

  /// Seconds since midnight, or `nil` if no clock shows these numbers.
  static func time(hour: Int, minute: Int, second: Int) -> Int? {
    guard (0..<24).contains(hour), (0..<60).contains(minute), (0..<60).contains(second) else {
      return nil
    }
    return hour * Length.hour + minute * Length.minute + second
  }

  /// Seconds since midnight, if the text is a time of day and nothing else.
  package static func time(reading text: String) -> Int? {
    var scanner = Scanner(text)
    guard let time = scanner.timeOfDay(), scanner.isAtEnd else { return nil }
    return time
  }

  /// Seconds since the same clock showed 1970-01-01 00:00, as if it had never been changed.
  package var seconds: Int { day.number * Day.length + time }

  package var hour: Int { Length.Parts(time).hours }
  package var minute: Int { Length.Parts(time).minutes }
  package var second: Int { Length.Parts(time).seconds }

  /// As in `20:00`.
  package var hoursAndMinutes: String { hour.padded(2) + ":" + minute.padded(2) }

  /// As in `2026-03-01 20:00`.
  package var dayAndMinute: String { "\(day) \(hoursAndMinutes)" }

  /// As in `2026-03-01 20:00:00`, with `separator` between the day and the time.
  package func text(separator: String) -> String {
    day.description + separator + hoursAndMinutes + ":" + second.padded(2)
  }
}
