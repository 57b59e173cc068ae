/// Numbers as parts of a message.
extension Int {
  /// The digits, with zeros in front up to `width`.
  package func padded(_ width: Int, radix: Int = 10) -> String {
    let digits = String(self, radix: radix)
    let missing = Swift.max(0, width - digits.utf8.count)
    return String(repeating: "0", count: missing) + digits
  }

  /// A number that is not negative, as in "2,000,000".
  package var grouped: String {
    self < 1000 ? "\(self)" : (self / 1000).grouped + "," + (self % 1000).padded(3)
  }

  /// The number with its noun, as in "1 item" and "2 items".
  package func counted(_ noun: String, _ plural: String? = nil) -> String {
    if self == 1 { return "1 \(noun)" }
    return "\(self) \(plural ?? noun + "s")"
  }
}

/// Text as part of a message.
extension StringProtocol {
  /// The most characters of somebody's input that a message repeats.
  static var excerptLength: Int { 60 }

  /// Shortened, sanitized and in quotes.
  package var quoted: String {
    "\"\(shortened(to: Self.excerptLength).sanitized)\""
  }

  /// With a capital as its first letter.
  package var sentenceCased: String { prefix(1).uppercased() + dropFirst() }

  /// At most `length` characters, of which the last is an ellipsis if any were cut.
  package func shortened(to length: Int) -> String {
    guard utf8.count > length else { return String(self) }

    // One character can be any number of scalars, so those are bounded too.
    let scalarsPerCharacter = 8
    let head = String(String.UnicodeScalarView(unicodeScalars.prefix(length * scalarsPerCharacter)))
    let isWhole = head.utf8.count == utf8.count
    if isWhole, head.count <= length { return head }
    return head.prefix(Swift.max(length - 1, 0)) + "…"
  }
}

extension [String] {
  /// As in "a, b or c".
  package func listed(_ conjunction: String) -> String {
    guard count > 1, let last else { return first ?? "" }
    let others = dropLast().joined(separator: ", ")
    return "\(others) \(conjunction) \(last)"
  }
}

extension Array {
  /// Names the first few, as in "a, b and 3 more".
  package func listed(atMost limit: Int, naming name: (Element) -> String) -> String {
    var names = prefix(limit).map(name)
    if count > limit { names.append("\(count - limit) more") }
    return names.listed("and")
  }
}

extension [Int] {
  /// Records' numbers, as in "#3 and #5".
  package var listedAsNumbers: String { listed(atMost: 10) { number in "#\(number)" } }
}
