import Core

/// The file that is being imported, as each format gets it in turn.
///
/// It is a class so that its JSON is parsed at most once, and only if a format asks for it.
final class ImportFile {
  /// How many lines of other text may stand above JSON.
  private static let titleLineLimit: Int = 4
  private static let openingLength: Int = 2000
  /// Bounds the memory that parsing takes. Real files spend more than eight bytes on a value.
  private static let valueLimit: Int = Limit.importedFile / 8

  let text: String
  let options: Import.Options

  private(set) lazy var tables: TableFinder = TableFinder(text)
  /// The start of the text, by which a file is recognised.
  private(set) lazy var opening: String = String(
    text.unicodeScalars.drop(while: \.isSpace).prefix(Self.openingLength))
  private lazy var parsed: Result<JSONFile?, any Error> = Result { try findJSON() }

  init(_ text: String, _ options: Import.Options) {
    self.text = text
    self.options = options
  }

  /// The file as JSON, or `nil` if it is something else. Throws if it begins as JSON but is broken.
  func json() throws -> JSONFile? {
    try parsed.get()
  }

  /// The table whose opening rows `fit` one app's CSV, if the file has one.
  func csv(where fit: (Table) -> Bool) throws -> Table? {
    beginsAsJSON ? nil : try tables.table(where: fit)
  }

  private var beginsAsJSON: Bool { opening.hasPrefix("{") || opening.hasPrefix("[") }

  private func findJSON() throws -> JSONFile? {
    if beginsAsJSON { return try Self.parse(text) }

    // JSON that was pasted from somewhere may have a title above it, and a code fence around it.
    let lines = text.lines
    let start = lines.firstIndex { line in line.hasPrefix("{") || line.hasPrefix("[") }
    guard let start, start <= Self.titleLineLimit else { return nil }
    let body = lines[start...].filter { !$0.hasPrefix("```") }
    return try? Self.parse(body.joined(separator: "\n"))
  }

  private static func parse(_ text: String) throws -> JSONFile {
    do {
      var text = text
      return JSONFile(
        try text.withUTF8 { bytes in try JSON(parsing: bytes, valueLimit: valueLimit) })
    } catch let refusal as Refusal where refusal.code == .badRequest {
      guard let file = JSONFile(lines: text) else { throw refusal }
      return file
    }
  }
}
