/// Lengths of time as people write and read them. The values are seconds.
package enum Length {
  package static let minute: Int = 60
  package static let hour: Int = 60 * minute

  /// Reads numbers with units, largest first, such as `1h30m` or `2 days`.
  package static func seconds(_ text: String) -> Double? {
    var (scanner, total, lastUnit) = (Scanner(text), 0.0, Int.max)
    repeat {
      let whole = scanner.digits()
      let amount = Double(scanner.take(".") ? whole + "." + scanner.digits() : whole)
      scanner.skipSpaces()
      guard let amount, let unit = unit(scanner.letters()), unit < lastUnit else { return nil }
      total += amount * Double(unit)
      lastUnit = unit
      scanner.skipSpaces()
    } while !scanner.isAtEnd
    return total < 1e11 ? total : nil
  }

  private static func unit(_ name: String) -> Int? {
    switch name {
    case "s", "sec", "secs", "second", "seconds": 1
    case "m", "min", "mins", "minute", "minutes": 60
    case "h", "hr", "hrs", "hour", "hours": 3600
    case "d", "day", "days": Day.length
    case "w", "week", "weeks": 7 * Day.length
    default: nil
    }
  }

  /// As in `16h30m` or `4m10s`. From an hour up, seconds are dropped.
  package static func text(_ seconds: Int) -> String {
    let (hours, minutes, rest) = (seconds / 3600, seconds / 60 % 60, seconds % 60)
    if hours > 0 { return minutes == 0 ? "\(hours)h" : "\(hours)h\(minutes.padded(2))m" }
    if minutes > 0 { return rest == 0 ? "\(minutes)m" : "\(minutes)m\(rest.padded(2))s" }
    return "\(rest)s"
  }

  /// As in `25:00`, or `25:00:00` with seconds.
  package static func clock(_ seconds: Int, withSeconds: Bool = false) -> String {
    "\(seconds / 3600):\((seconds / 60 % 60).padded(2))"
      + (withSeconds ? ":" + (seconds % 60).padded(2) : "")
  }
}
