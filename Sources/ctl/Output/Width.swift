import CUtf8proc

extension String {
  /// The columns that it takes in a terminal.
  var width: Int {
    // Breaking text into characters is slow. For a table of ten years of fasts, this shortcut
    // takes the time spent on widths from about 110 ms to under 10.
    if unicodeScalars.allSatisfy(\.isSimple) { return unicodeScalars.count }
    return reduce(0) { total, character in total + character.width }
  }
}

extension Character {
  /// Asks for the scalar before it to be drawn as an emoji.
  private static let emojiSelector: Unicode.Scalar = "\u{FE0F}"
  private static let wide: Int = 2

  /// The columns that it takes in a terminal.
  ///
  /// utf8proc knows single scalars. A terminal draws a flag, a family or a Hangul syllable as one
  /// wide glyph however many scalars it has, so their widths cannot simply be added up.
  var width: Int {
    guard let first = unicodeScalars.first else { return 0 }
    let isEmoji =
      first.properties.isEmojiPresentation || unicodeScalars.contains(Self.emojiSelector)
    if isEmoji || first.width == Self.wide { return Self.wide }
    return unicodeScalars.count { scalar in scalar.width > 0 || scalar.isSpacingMark }
  }
}

extension Unicode.Scalar {
  /// Below this, no printable scalar is wide and none joins its neighbour.
  private static let firstCombiningMark: Unicode.Scalar = "\u{300}"

  /// Whether it takes one column by itself, as Latin text and the marks that tables add do.
  fileprivate var isSimple: Bool {
    self < Self.firstCombiningMark || self == "✓" || self == "✎" || self == "…"
  }

  fileprivate var width: Int { Int(utf8proc_charwidth(Int32(value))) }

  /// Such as a Devanagari vowel sign. Terminals give it a column, although utf8proc gives it none.
  fileprivate var isSpacingMark: Bool { utf8proc_category(Int32(value)) == UTF8PROC_CATEGORY_MC }
}
