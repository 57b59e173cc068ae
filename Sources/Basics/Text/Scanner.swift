/// Reads ASCII tokens off the front of a text.
///
/// A read that fails takes nothing, so a caller can try one spelling after another. The scanner
/// sees every letter as a small one, so callers ask for lowercase words and symbols.
package struct Scanner {
  private var rest: ArraySlice<UInt8>

  package init(_ text: String) {
    rest = ArraySlice(text.utf8.map { $0.lowercased })
  }

  package var isAtEnd: Bool { rest.isEmpty }

  /// Takes `symbol` if it comes next, and says whether it did.
  package mutating func take(_ symbol: Unicode.Scalar) -> Bool {
    guard rest.first == .ascii(symbol) else { return false }
    rest.removeFirst()
    return true
  }

  /// Takes `word` and the spaces after it if it comes next, and says whether it did.
  package mutating func take(word: String) -> Bool {
    var trial = self
    guard trial.letters() == word else { return false }
    self = trial
    skipSpaces()
    return true
  }

  /// Passes over one of `symbols`, if one comes next.
  package mutating func skip(oneOf symbols: String) {
    if let next = rest.first, symbols.utf8.contains(next) {
      rest.removeFirst()
    }
  }

  /// Passes over any number of `symbols`.
  package mutating func skip(anyOf symbols: String) {
    rest = rest.drop { symbols.utf8.contains($0) }
  }

  /// Passes over `word` and the spaces after it, if it comes next.
  package mutating func skip(word: String) {
    _ = take(word: word)
  }

  package mutating func skipSpaces() {
    rest = rest.drop { $0.isBlank }
  }

  /// Takes all the letters that come next, which may be none.
  package mutating func letters() -> String {
    takeText { $0.isLetter }
  }

  /// Takes all the digits that come next, which may be none.
  package mutating func digits() -> String {
    takeText { $0.isDigit }
  }

  /// Takes all that is left.
  package mutating func takeRest() -> String {
    takeText { _ in true }
  }

  /// Takes a number of at least `widths.lowerBound` digits, and no more than the upper bound.
  package mutating func number(_ widths: ClosedRange<Int>) -> Int? {
    let digits = rest.prefix(widths.upperBound).prefix { $0.isDigit }
    guard digits.count >= widths.lowerBound else { return nil }
    rest.removeFirst(digits.count)
    return digits.reduce(0) { number, digit in number * 10 + digit.digitValue }
  }

  /// Takes a word that spells out one of `names`, or three or more of its first letters, and
  /// returns that name's position.
  package mutating func name(among names: [String]) -> Int? {
    let shortestAbbreviation = 3
    return attempt { scanner in
      let word = scanner.letters()
      guard word.count >= shortestAbbreviation else { return nil }
      return names.firstIndex { $0.hasPrefix(word) }
    }
  }

  /// Runs `read`, and puts back what it took if it finds nothing.
  package mutating func attempt<Value>(_ read: (inout Scanner) -> Value?) -> Value? {
    var trial = self
    guard let value = read(&trial) else { return nil }
    self = trial
    return value
  }

  private mutating func takeText(while belongs: (UInt8) -> Bool) -> String {
    let bytes = rest.prefix(while: belongs)
    rest.removeFirst(bytes.count)
    return String(decoding: bytes, as: UTF8.self)
  }
}
