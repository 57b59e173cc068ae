import Core

/// Comma-separated values, and their kin with other separators.
enum CSV {
  static let separators: [UInt8] = Array(",;\t|".utf8)

  /// Calls `body` with each row that is not empty and the line it begins on, until it returns false.
  static func read(
    _ bytes: ArraySlice<UInt8>, separator: UInt8, body: (_ line: Int, _ cells: [String]) -> Bool
  ) throws {
    var (cells, cell, line, firstLine, isQuoted) = ([String](), [UInt8](), 1, 1, false)
    var index = bytes.startIndex
    func next(is symbol: Unicode.Scalar) -> Bool {
      index < bytes.endIndex && bytes[index] == .ascii(symbol)
    }
    while index <= bytes.endIndex {
      var byte = index < bytes.endIndex ? bytes[index] : .newline
      index += 1
      if byte == .ascii("\r") {
        if next(is: "\n") { index += 1 }
        byte = .newline
      }
      if byte == .newline { line += 1 }
      if byte == .ascii("\""), isQuoted, next(is: "\"") {
        cell.append(byte)
        index += 1
      } else if byte == .ascii("\""), isQuoted || cell.allSatisfy(\.isBlank) {
        // A quote that was left open would otherwise swallow the rows up to the next one.
        if isQuoted, line > firstLine, index < bytes.endIndex, bytes[index] != separator,
          !bytes[index].isBlank
        {
          break
        }
        isQuoted.toggle()
      } else if isQuoted || byte != separator && byte != .newline {
        cell.append(byte)
      } else {
        if cells.count < 1000 { cells.append(String(decoding: cell, as: UTF8.self).trimmed) }
        cell.removeAll(keepingCapacity: true)
        guard byte == .newline else { continue }
        if cells.contains(where: { !$0.isEmpty }), !body(firstLine, cells) { return }
        (cells, firstLine) = ([], line)
      }
    }
    if isQuoted {
      throw Refusal.invalid("A quote that opens in the row on line \(firstLine) is never closed.")
    }
  }

  /// A cell that a spreadsheet shows as text, never as a formula.
  static func cell(_ text: String) -> String {
    let text = needsGuard(text) ? "'" + text : text
    guard text.utf8.contains(where: { $0 < 32 || $0 == .ascii("\"") || separators.contains($0) })
    else { return text }
    return "\"" + text.escaping { $0 == "\"" ? "\"\"" : nil } + "\""
  }

  /// Takes off the apostrophe that `cell` put on.
  static func unguarded(_ text: String) -> String {
    text.after("'").flatMap { needsGuard($0) ? $0 : nil } ?? text
  }

  private static func needsGuard(_ text: String) -> Bool {
    text.utf8.first { $0 != .ascii("'") }.map("=+-@\t\r".utf8.contains) ?? false
  }
}
