/// A time in figures that are five lines high.
enum LargeText {
  private static let height: Int = 5
  private static let glyphs: [Character: [String]] = [
    "0": ["###", "# #", "# #", "# #", "###"],
    "1": ["## ", " # ", " # ", " # ", "###"],
    "2": ["###", "  #", "###", "#  ", "###"],
    "3": ["###", "  #", "###", "  #", "###"],
    "4": ["# #", "# #", "###", "  #", "  #"],
    "5": ["###", "#  ", "###", "  #", "###"],
    "6": ["###", "#  ", "###", "# #", "###"],
    "7": ["###", "  #", "  #", "  #", "  #"],
    "8": ["###", "# #", "###", "# #", "###"],
    "9": ["###", "# #", "###", "  #", "###"],
    ":": [" ", "#", " ", "#", " "],
    " ": [" ", " ", " ", " ", " "],
    "d": ["  #", "  #", "###", "# #", "###"],
    "h": ["#  ", "#  ", "###", "# #", "# #"],
  ]

  /// The lines, or `nil` if they do not fit in `columns`.
  static func lines(_ text: String, within columns: Int) -> [String]? {
    // A cell is about half as wide as it is high, so two make a square.
    let scales = [2, 1]
    let candidates = scales.map { scale in lines(text, scale: scale) }
    return candidates.first { lines in lines[0].width <= columns }
  }

  private static func lines(_ text: String, scale: Int) -> [String] {
    let shapes = text.compactMap { glyphs[$0] }
    return (0..<height).map { row in
      let cells = shapes.map { shape in shape[row] }.joined(separator: " ")
      return cells.map { cell in String(repeating: cell == "#" ? "█" : " ", count: scale) }.joined()
    }
  }
}
