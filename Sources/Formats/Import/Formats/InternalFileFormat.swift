import Core

/// The files that other programs keep for themselves, which people try in place of an export.
///
/// None is read. Each is refused with the command that makes a file which can be.
package struct InternalFileFormat: ImportFormat {
  private static let openingLength: Int = 200
  private static let useTaskExport: String =
    "Use \"task export\", as in \"task export | ctl import -\"."

  /// Refuses a file that is no text at all. This comes before its encoding is looked at.
  package static func refuseIfBinary(_ bytes: [UInt8]) throws {
    if bytes.starts(with: "SQLite format 3\0".utf8) {
      throw Refusal.invalid(
        """
        This is an SQLite database. Is it Taskwarrior's? \(useTaskExport) \
        "vigild --restore" takes one of Vigil's own.
        """)
    }
    if bytes.starts(with: "PK\u{3}\u{4}".utf8) {
      throw Refusal.invalid(
        "This is a ZIP archive or a workbook. Unpack it, or save the sheet as CSV.")
    }
  }

  func read(_ file: ImportFile) throws -> Import? {
    let opening = String(file.text.unicodeScalars.drop(while: \.isSpace).prefix(Self.openingLength))
    guard let reason = reasonToRefuse(opening) else { return nil }
    throw Refusal.invalid(reason)
  }

  private func reasonToRefuse(_ opening: String) -> String? {
    if opening.hasPrefix("gAAAAA") {
      return """
        This is an encrypted jrnl journal. Have jrnl decrypt it, \
        as in "jrnl --format txt | ctl import -".
        """
    }
    if isTaskwarriorData(opening) {
      return "This is one of Taskwarrior's own data files. \(Self.useTaskExport)"
    }
    if let interval = opening.after("inc ")?.words.first, WrittenTime.isDate(interval) {
      return """
        This is one of timewarrior's own data files. Use "timew export", \
        as in "timew export | ctl import --tag fast -".
        """
    }
    if opening.hasPrefix("<?xml") || opening.lowercased().hasPrefix("<!doctype") {
      return "This is XML or HTML, which Vigil does not read. Export the data as CSV or JSON."
    }
    return nil
  }

  /// A task is `[name:"value" …]` there. The undo file has a line with a time above each.
  private func isTaskwarriorData(_ opening: String) -> Bool {
    let lines = opening.lines
    let isUndoFile = opening.hasPrefix("time ") && lines.count > 1
    let task = isUndoFile ? lines[1].after("new ") ?? lines[1].after("old ") : lines.first
    guard let (name, rest) = task?.after("[")?.halves(at: ":") else { return false }
    return rest.hasPrefix("\"") && name.utf8.first?.isLetter == true && name.words.count == 1
  }
}
