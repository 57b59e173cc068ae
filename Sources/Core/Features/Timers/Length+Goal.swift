/// Goals as people write them: a length with its unit, a fasting ratio, or a preset.
extension Length {
  /// The seconds that a goal may have.
  package static let goals: ClosedRange<Int> = 1...366 * Day.length
  /// Well-known fasting plans, with their hours.
  package static let presets: KeyValuePairs<String, Int> = [
    "trf16": 16, "trf18": 18, "trf20": 20, "omad": 23,
  ]

  /// Reads a goal such as `16h`, `16:8` or `omad`, and returns its seconds.
  package static func goal(_ typed: String) throws -> Int {
    let text = typed.trimmed.lowercased()
    if let preset = presets.first(where: { $0.key == text }) {
      return preset.value * hour
    }
    if let hours = try fastingHours(inRatio: text) {
      return try checked(Double(hours * hour))
    }
    if let seconds = isZero(text) ? 0 : seconds(text) {
      return try checked(seconds)
    }
    if let first = text.utf8.first, first.isDigit, Double(text) != nil {
      let number = text.prefix(9)
      throw Refusal.invalid("\(text.quoted) needs a unit, as in \(number)h or \(number)m.")
    }
    throw Refusal.invalid(
      "\(text.quoted) is not a duration. Try 16h, 16h30m, 90m, 16:8, trf16, trf18, trf20 or omad.")
  }

  /// Zero is the one length that needs no unit.
  package static func isZero(_ text: String) -> Bool {
    Double(text) == 0 || seconds(text) == 0
  }

  /// Reads a goal as it comes over the wire: a number of seconds, or text.
  package static func goal(json: JSON) throws -> Int {
    if let seconds = json.double { return try checked(seconds) }
    guard let text = json.string else { throw json.isNot("seconds, or a duration such as 16h") }
    return try goal(text)
  }

  /// Whole seconds, if a goal may have that many.
  package static func checked(_ seconds: Double) throws -> Int {
    guard seconds >= Double(goals.lowerBound), seconds <= Double(goals.upperBound) else {
      throw Refusal.invalid("A duration is from 1 second to 366 days.")
    }
    return Int(seconds.rounded())
  }

  /// The first half of a ratio such as `16:8` or `16/8`, or `nil` if the text is no ratio.
  private static func fastingHours(inRatio text: String) throws -> Int? {
    guard let (left, right) = text.halves(at: ":") ?? text.halves(at: "/"),
      let fasting = UInt8(left), let eating = UInt8(right)
    else { return nil }
    guard (Int(fasting) + Int(eating)) * hour == Day.length else {
      throw Refusal.invalid(
        """
        \(text) is read as a fasting ratio, which adds up to 24, as in 16:8. \
        For hours and minutes write \(fasting)h\(eating)m.
        """)
    }
    return Int(fasting)
  }
}

extension Parameter<Int> {
  /// Seconds, or text such as `16h`.
  static func duration(_ name: String, help: String) -> Parameter {
    let schema: JSON = [
      "type": ["number", "string"],
      "minimum": Length.goals.lowerBound.json,
      "maximum": Length.goals.upperBound.json,
    ]
    return Parameter(name, .duration, help: help, schema: schema, decode: Length.goal(json:))
  }
}

extension Setting {
  /// The seconds of a length such as `8h`, or `nil` for nothing or "off".
  static func optionalLength(_ text: String) throws -> Int? {
    isOff(text) ? nil : try Length.goal(text)
  }
}
