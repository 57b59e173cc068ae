/// The lines of a text in which a search has found its words.
package struct Excerpt: Fielded {
  private static let mostLines = 10
  /// In characters. Many people write a paragraph as one line.
  private static let longestLine = 200

  package static let blank = Excerpt()
  package static let fields: [Field<Excerpt>] = [
    Field("lines", \.lines, sparse: true), Field("otherLines", \.otherLineCount, sparse: true),
  ]

  /// A long one is cut down to the part around its first match.
  package var lines: [String] = []
  /// How many of the text's lines are left out, not counting empty ones.
  package var otherLineCount = 0
}

extension Excerpt {
  /// With no words to find, it is the first line.
  init(of text: String, finding words: [SearchWord]) {
    func matches(_ text: String) -> Bool { words.contains { word in word.occurs(in: text) } }

    let all = text.lines.compactMap(\.trimmed.nonEmpty)
    if words.isEmpty {
      lines = all.prefix(1).map { line in line.shortened(to: Self.longestLine) }
    } else {
      lines = all.filter(matches).prefix(Self.mostLines).map { Self.part(of: $0, where: matches) }
    }
    otherLineCount = all.count - lines.count
  }

  private static func part(of line: String, where matches: (String) -> Bool) -> String {
    let characters = Array(line)
    guard characters.count > longestLine else { return line }

    // A search word tells whether it occurs but not where, so this bisects for the first match's end.
    var low = 0
    var high = characters.count
    while low < high {
      let middle = (low + high) / 2
      if matches(String(characters[..<middle])) { high = middle } else { low = middle + 1 }
    }
    let start = (high - longestLine / 2).clamped(to: 0...(characters.count - longestLine))
    let end = start + longestLine
    let opening = start > 0 ? "…" : ""
    let closing = end < characters.count ? "…" : ""
    return opening + String(characters[start..<end]) + closing
  }
}
