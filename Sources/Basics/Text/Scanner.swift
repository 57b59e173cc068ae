/// Reads ASCII tokens off the front of a text. A failed read takes nothing.
package struct Scanner {
  private var rest: ArraySlice<UInt8>

  /// Letter case is dropped.
  package init(_ text: String) { rest = text.utf8.map { $0.isLetter ? $0 | 32 : $0 }[...] }

  package var isAtEnd: Bool { rest.isEmpty }

  package mutating func take(_ symbol: Unicode.Scalar) -> Bool {
    guard rest.first == .ascii(symbol) else { return false }
    rest.removeFirst()
    return true
  }

  package mutating func skipSpaces() { rest = rest.drop { $0.isBlank } }

  package mutating func letters() -> String { run { $0.isLetter } }
  package mutating func digits() -> String { run { $0.isDigit } }

  /// A number of at least `widths.lowerBound` digits, taking no more than the upper bound.
  package mutating func number(_ widths: ClosedRange<Int>) -> Int? {
    let digits = rest.prefix(widths.upperBound).prefix { $0.isDigit }
    guard digits.count >= widths.lowerBound else { return nil }
    rest.removeFirst(digits.count)
    return digits.reduce(0) { $0 * 10 + Int($1 - 48) }
  }

  /// Runs `read`, and puts back what it took if it finds nothing.
  package mutating func attempt<Value>(_ read: (inout Scanner) -> Value?) -> Value? {
    var trial = self
    guard let value = read(&trial) else { return nil }
    self = trial
    return value
  }

  private mutating func run(_ belongs: (UInt8) -> Bool) -> String {
    let bytes = rest.prefix(while: belongs)
    rest.removeFirst(bytes.count)
    return String(decoding: bytes, as: UTF8.self)
  }
}
