import Core

/// The parts of a Markdown page.
package enum Markdown {
  /// The user's text on one line, with nothing in it that Markdown would take as markup.
  package static func literal(_ text: String) -> String {
    text.backslashEscaping("\\`*_[]<>#|&~!")
  }

  /// The user's text with its line breaks.
  package static func quotation(_ text: String) -> [String] {
    // Two spaces at the end of a line keep its break.
    text.lines.map { "> " + literal($0) + "  " }
  }

  /// A row of a table. The cells are Markdown already.
  package static func row(_ cells: [String]) -> String {
    "| \(cells.joined(separator: " | ")) |"
  }
}
