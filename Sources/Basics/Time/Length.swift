/// Lengths of time as people write and read them. The values are seconds.
package enum Length {
  package static let minute: Int = 60
  package static let hour: Int = 60 * minute

  /// A run is shown in days from this length on. People count a fast of three days in hours.
  package static let longRun: Int = 100 * hour
  /// The same for the time that has passed since something.
  package static let longWait: Int = 48 * hour

  /// About 3,000 years. Below this, adding a length to any instant is far from overflow.
  private static let limit: Double = 1e11

  /// A length as a stopwatch shows it.
  struct Parts {
    let hours: Int
    let minutes: Int
    let seconds: Int

    init(_ length: Int) {
      hours = length / Length.hour
      minutes = length % Length.hour / Length.minute
      seconds = length % Length.minute
    }
  }

  // MARK: Reading

  /// Reads numbers with units, largest first, such as `1h30m` or `2 days`.
  package static func seconds(_ text: String) -> Double? {
    var scanner = Scanner(text)
    var total = 0.0
    var previousUnit = Int.max
    repeat {
      guard let amount = decimal(from: &scanner) else { return nil }
      scanner.skipSpaces()
      guard let unit = unit(named: scanner.letters()), unit < previousUnit else { return nil }
      scanner.skipSpaces()
      total += amount * Double(unit)
      previousUnit = unit
    } while !scanner.isAtEnd
    return total < limit ? total : nil
  }

  private static func decimal(from scanner: inout Scanner) -> Double? {
    let whole = scanner.digits()
    guard scanner.take(".") else { return Double(whole) }
    return Double(whole + "." + scanner.digits())
  }

  private static func unit(named name: String) -> Int? {
    switch name {
    case "s", "sec", "secs", "second", "seconds": 1
    case "m", "min", "mins", "minute", "minutes": minute
    case "h", "hr", "hrs", "hour", "hours": hour
    case "d", "day", "days": Day.length
    case "w", "week", "weeks": Day.daysPerWeek * Day.length
    default: nil
    }
  }

  // MARK: Writing

  /// How old something is, in whole minutes: `2h03m ago`, `3d 4h ago`, or `just now`.
  package static func ago(_ seconds: Int) -> String {
    let minutes = seconds / minute
    return minutes == 0 ? "just now" : "\(span(minutes * minute, daysFrom: longWait)) ago"
  }

  /// As ``text(_:)``, but a long one has days, as in `428d 14h`.
  package static func span(_ seconds: Int, daysFrom threshold: Int = longRun) -> String {
    guard seconds >= threshold else { return text(seconds) }
    let days = "\(seconds / Day.length)d"
    let hours = seconds % Day.length / hour
    return hours == 0 ? days : "\(days) \(hours)h"
  }

  /// As ``clock(_:withSeconds:)``, but a long one has days, as in `428d 14h`.
  package static func figure(
    _ seconds: Int, withSeconds: Bool = false, daysFrom threshold: Int = longRun
  ) -> String {
    guard seconds >= threshold else { return clock(seconds, withSeconds: withSeconds) }
    return span(seconds, daysFrom: threshold)
  }

  /// As in `16h30m` or `4m10s`. From an hour up, seconds are dropped.
  package static func text(_ seconds: Int) -> String {
    let parts = Parts(seconds)
    if parts.hours > 0 {
      let minutes = parts.minutes == 0 ? "" : "\(parts.minutes.padded(2))m"
      return "\(parts.hours)h\(minutes)"
    }
    if parts.minutes > 0 {
      let seconds = parts.seconds == 0 ? "" : "\(parts.seconds.padded(2))s"
      return "\(parts.minutes)m\(seconds)"
    }
    return "\(parts.seconds)s"
  }

  /// As in `25:00`, or `25:00:00` with seconds.
  package static func clock(_ seconds: Int, withSeconds: Bool = false) -> String {
    let parts = Parts(seconds)
    let hoursAndMinutes = "\(parts.hours):\(parts.minutes.padded(2))"
    guard withSeconds else { return hoursAndMinutes }
    return "\(hoursAndMinutes):\(parts.seconds.padded(2))"
  }
}
