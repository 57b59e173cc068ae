/// Bytes as ASCII characters.
///
/// Other modules use these in loops over bytes. Inlined there, such a loop does a third of the work.
extension UInt8 {
  @inlinable
  package static var newline: UInt8 { .ascii("\n") }

  /// The byte for a character, which must be ASCII.
  @inlinable
  package static func ascii(_ symbol: Unicode.Scalar) -> UInt8 {
    UInt8(truncatingIfNeeded: symbol.value)
  }

  /// The character for a value from 0 to 9.
  static func digit(_ value: UInt8) -> UInt8 {
    .ascii("0") + value
  }

  /// The lowercase character for a value from 0 to 15.
  static func hexDigit(_ value: UInt8) -> UInt8 {
    value < 10 ? .digit(value) : .ascii("a") + (value - 10)
  }

  @inlinable
  package var isDigit: Bool { self >= .ascii("0") && self <= .ascii("9") }

  /// Whether this is white space as JSON has it: a space, a tab or part of a line break.
  @inlinable
  package var isBlank: Bool {
    self == .ascii(" ") || self == .newline || self == .ascii("\r") || self == .ascii("\t")
  }

  @inlinable
  package var isLetter: Bool { isLowercase || isUppercase }
  @inlinable
  package var isASCII: Bool { self <= .ascii("\u{7F}") }

  /// Whether this is one of the control characters below the space.
  @inlinable
  package var isControl: Bool { self < .ascii(" ") }

  /// A capital letter's small one. Any other byte stays as it is.
  @inlinable
  package var lowercased: UInt8 { isUppercase ? self - .ascii("A") + .ascii("a") : self }

  /// Whether this is a space or a visible character.
  var isPrintable: Bool { self >= .ascii(" ") && self <= .ascii("~") }
  var isLowercaseHexDigit: Bool { isDigit || (self >= .ascii("a") && self <= .ascii("f")) }

  /// What a digit stands for. The byte must be one.
  var digitValue: Int { Int(self - .ascii("0")) }

  @inlinable
  var isLowercase: Bool { self >= .ascii("a") && self <= .ascii("z") }
  @inlinable
  var isUppercase: Bool { self >= .ascii("A") && self <= .ascii("Z") }
}
