import Core

/// Comma-separated values, and their kin with other separators.
///
/// A spreadsheet runs a cell that begins like a formula. So writing puts an apostrophe in front of
/// such a cell, and reading takes it off again.
enum CSV {
  /// The separators that files use, the most common first.
  static let separators: [UInt8] = Array(",;\t|".utf8)

  static func name(ofSeparator separator: UInt8) -> String {
    switch separator {
    case .ascii(","): "comma"
    case .ascii(";"): "semicolon"
    case .ascii("\t"): "tab"
    default: "bar"
    }
  }

  /// `text` as a cell that a spreadsheet shows as text, never as a formula.
  static func cell(_ text: String) -> String {
    let guarded = looksLikeFormula(text) ? "'" + text : text
    let needsQuotes = guarded.utf8.contains { byte in
      byte.isControl || byte == .ascii("\"") || separators.contains(byte)
    }
    guard needsQuotes else { return guarded }
    let escaped = guarded.escaping { $0 == "\"" ? "\"\"" : nil }
    return "\"\(escaped)\""
  }

  /// Several texts in one cell: with commas between them, or as JSON if that would be ambiguous.
  static func list(_ texts: [String]) -> String {
    let isAmbiguous = texts.contains { text in text.contains(",") || text.hasPrefix("[") }
    return isAmbiguous ? texts.json.description : texts.joined(separator: ",")
  }

  static func texts(inList cell: String) throws -> [String] {
    cell.hasPrefix("[") ? try [String](json: JSON(parsing: cell)) : cell.commaPieces
  }

  /// Takes off the apostrophe that ``cell(_:)`` put on.
  static func unguarded(_ text: String) -> String {
    guard let rest = text.after("'"), looksLikeFormula(rest) else { return text }
    return rest
  }

  /// Looks past apostrophes, so that a text which has its own gets one more and keeps them.
  private static func looksLikeFormula(_ text: String) -> Bool {
    guard let first = text.utf8.first(where: { $0 != .ascii("'") }) else { return false }
    return "=+-@\t\r".utf8.contains(first)
  }
}
