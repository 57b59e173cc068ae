/// Lengths of time as people write and read them. The values are seconds.
package enum Length {
  package static let goals: ClosedRange<Int> = 1...366 * Day.length
  package static let presets: KeyValuePairs<String, Int> = [
    "trf16": 16, "trf18": 18, "trf20": 20, "omad": 23,
  ]

  /// Reads a goal: a length with its unit, a fasting ratio or a preset.
  package static func goal(_ text: String) throws -> Int {
    let text = text.trimmed.lowercased()
    if let preset = presets.first(where: { $0.key == text }) { return preset.value * 3600 }
    if let (left, right) = text.halves(at: ":"), let fasting = UInt8(left),
      let eating = UInt8(right)
    {
      guard Int(fasting) + Int(eating) == 24 else {
        throw Refusal.invalid(
          "\(text) is read as a fasting ratio, which adds up to 24, as in 16:8. For hours and minutes write \(fasting)h\(eating)m."
        )
      }
      return try checked(Double(fasting) * 3600)
    }
    if let seconds = seconds(text) { return try checked(seconds) }
    if Double(text) != nil, text.utf8.first?.isDigit == true {
      throw Refusal.invalid(
        "\(text.quoted) needs a unit, as in \(text.prefix(9))h or \(text.prefix(9))m.")
    }
    throw Refusal.invalid(
      "\(text.quoted) is not a duration. Try 16h, 16h30m, 90m, 16:8, trf16, trf18, trf20 or omad.")
  }

  static func goal(json: JSON) throws -> Int {
    if let seconds = json.double { return try checked(seconds) }
    return try goal(json.string ?! json.isNot("seconds, or a duration such as 16h"))
  }

  static func checked(_ seconds: Double) throws -> Int {
    guard seconds >= 1, seconds <= Double(goals.upperBound) else {
      throw Refusal.invalid("A duration is from 1 second to 366 days.")
    }
    return Int(seconds.rounded())
  }

  /// Reads numbers with units, largest first, such as `1h30m` or `2 days`.
  static func seconds(_ text: String) -> Double? {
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
