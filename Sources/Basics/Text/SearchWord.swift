/// A word to look for in many texts, in any letter case.
///
/// It searches bytes, since comparing characters takes twenty times as long. Only where an accent
/// is written apart from its letter do the bytes not tell, and there it compares characters too.
package struct SearchWord: Sendable {
  /// A letter as a text may have it, and as the word has it.
  private struct Spelling: Hashable {
    let other: [UInt8]
    let own: [UInt8]
  }

  /// Small letters that are taken for others, since they share a capital in some language.
  private static let plainForms: KeyValuePairs<String, String> = [
    "ς": "σ", "ß": "ss", "ı": "i", "i\u{307}": "i",
  ]
  /// Capitals that are not a letter's usual one. The last are the kelvin, ohm and ångström signs.
  private static let rareCapitals: [String] = ["ẞ", "İ", "\u{212A}", "\u{2126}", "\u{212B}"]

  private let lowercased: String
  private let bytes: [UInt8]
  private let isASCII: Bool
  private let hasSeparateMark: Bool
  /// For the word's letters beyond ASCII. No other letter of a text needs to be made small.
  private let spellings: Set<Spelling>

  package init(_ word: String) {
    lowercased = Self.lowercase(word)
    bytes = Array(lowercased.utf8)
    isASCII = bytes.allSatisfy(\.isASCII)
    hasSeparateMark = lowercased.hasSeparateMark

    let letters = Set(lowercased.unicodeScalars).filter { !$0.isASCII }
    let capitals = letters.flatMap { letter in
      [letter.properties.uppercaseMapping, letter.properties.titlecaseMapping]
    }
    let unusual = (Self.plainForms.map(\.key) + Self.rareCapitals).filter { [lowercased] form in
      lowercased.contains(Self.lowercase(form))
    }
    let all = (capitals + unusual).map { form in
      Spelling(other: Array(form.utf8), own: Array(Self.lowercase(form).utf8))
    }
    spellings = Set(all.filter { spelling in spelling.other != spelling.own })
  }

  /// Whether the text has the word, by itself or as a part of another.
  package func occurs(in text: String) -> Bool {
    if occursAsBytes(in: text) { return true }
    guard !isASCII, hasSeparateMark || text.hasSeparateMark else { return false }
    return Self.lowercase(text).contains(lowercased)
  }

  private func occursAsBytes(in text: String) -> Bool {
    var small = text.bytesWithSmallASCII
    if !text.utf8Span.isKnownASCII {
      for spelling in spellings {
        small.replaceAll(spelling.other, with: spelling.own)
      }
    }

    var start = 0
    while let position = small.position(of: bytes, from: start) {
      // With an accent after it, the last letter is another one.
      guard small.hasSeparateMark(at: position + bytes.count) else { return true }
      start = position + 1
    }
    return false
  }

  private static func lowercase(_ text: String) -> String {
    var bytes = Array(text.lowercased().utf8)
    for (form, plain) in plainForms {
      bytes.replaceAll(Array(form.utf8), with: Array(plain.utf8))
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}

extension String {
  /// Whether any letter is written in several parts that Unicode may also have as one.
  fileprivate var hasSeparateMark: Bool {
    unicodeScalars.contains { scalar in scalar.isSeparateMark }
  }

  /// The UTF-8, with small letters in place of A to Z.
  fileprivate var bytesWithSmallASCII: [UInt8] {
    var bytes = Array(utf8)
    var span = bytes.mutableSpan
    for index in span.indices {
      span[index] = span[index].lowercased
    }
    return bytes
  }
}

extension Unicode.Scalar {
  private static var firstAccent: Unicode.Scalar { "\u{300}" }
  /// Not looking these up in Unicode's tables halves the time of a search in Russian.
  private static var greekAndCyrillic: ClosedRange<Unicode.Scalar> { "\u{370}"..."\u{482}" }
  /// The vowels and last consonants from which Korean syllables can be put together.
  private static var hangulParts: ClosedRange<Unicode.Scalar> { "\u{1160}"..."\u{11FF}" }

  fileprivate var isSeparateMark: Bool {
    guard self >= Self.firstAccent, !Self.greekAndCyrillic.contains(self) else { return false }
    return Self.hangulParts.contains(self) || properties.canonicalCombiningClass != .notReordered
  }
}

extension [UInt8] {
  fileprivate func hasSeparateMark(at position: Int) -> Bool {
    var rest = self[position...].makeIterator()
    var decoder = UTF8()
    guard case .scalarValue(let scalar) = decoder.decode(&rest) else { return false }
    return scalar.isSeparateMark
  }
}
