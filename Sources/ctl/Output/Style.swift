/// A way to show text on a terminal. The raw value is its code in an ANSI escape sequence.
enum Style: Int {
  case plain = 0
  case bold = 1
  case dim = 2
  case red = 31
  case green = 32
  case yellow = 33
  case blue = 34

  var escapeSequence: String { "\u{1B}[\(rawValue)m" }
}

extension String {
  /// The text in a style, where the output takes styles. Pad and cut before this, not after.
  func styled(_ style: Style) -> String {
    guard style != .plain, !isEmpty, Terminal.usesColour else { return self }
    return style.escapeSequence + self + Style.plain.escapeSequence
  }
}
