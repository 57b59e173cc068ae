import Core

/// The files that are no text at all. Each is refused by its name, with what to import instead.
package enum BinaryFile {
  private static let zipMark: String = "PK\u{3}\u{4}"
  private static let workbook: String = "This is a workbook. Save the sheet as CSV, in UTF-8."
  private static let appleHealth: String = """
    This is Apple Health's archive. Import apple_health_export/export.xml from it, which may be \
    named in your language. To do that without unpacking it: \
    unzip -p export.zip apple_health_export/export.xml | ctl import -
    """

  /// By the bytes that they begin with.
  private static let files: [(mark: [UInt8], reason: String)] = [
    (
      Array("SQLite format 3\0".utf8),
      """
      This is an SQLite database. Is it Taskwarrior's? \(UnreadFormat.useTaskExport) \
      "vigild --restore" takes one of Vigil's own.
      """
    ),
    ([0xD0, 0xCF, 0x11, 0xE0], workbook),
    ([0x1F, 0x8B], "This is packed with gzip. Unpack it, as in \"zcat FILE | ctl import -\"."),
    (Array("%PDF-".utf8), "This is a PDF. Export the data as CSV or JSON."),
  ]

  /// ZIP archives, by a part of the name of a file in them.
  private static let archives: KeyValuePairs<String, String> = [
    "apple_health_export": appleHealth, "export.xml": appleHealth, "Export.xml": appleHealth,
    "[Content_Types].xml": workbook, "xl/": workbook, "mimetype": workbook,
    "com.samsung.": """
    This is Samsung Health's archive. Unpack it, and import the file whose name begins with \
    com.samsung.health.weight.
    """,
    "backup.daylio": "This is Daylio's backup, which Vigil does not read. Export its CSV instead.",
    "Journal.json": "This is Day One's archive. Unpack it, and import Journal.json.",
  ]

  /// Refuses a file that begins with these bytes. This comes before its encoding is looked at.
  package static func refuse(_ opening: [UInt8]) throws {
    if let file = files.first(where: { opening.starts(with: $0.mark) }) {
      throw Refusal.invalid(file.reason)
    }
    guard opening.starts(with: zipMark.utf8) else { return }
    let names = fileNames(inArchive: opening)
    let known = archives.first { part, _ in names.contains { $0.contains(part) } }
    throw Refusal.invalid(
      known?.value ?? "This is a ZIP archive. Unpack it, and import the CSV or JSON file in it.")
  }

  /// Each file's header has the length of its name at byte 26, and the name at byte 30.
  private static func fileNames(inArchive bytes: [UInt8]) -> [String] {
    bytes.ranges(of: Array(zipMark.utf8)).map { mark in
      let header = bytes[mark.lowerBound...]
      let length = Int(header.dropFirst(26).first ?? 0)
      return String(decoding: header.dropFirst(30).prefix(length), as: UTF8.self)
    }
  }
}
