import Core

/// A table of fasts with a header: the CSV of Zero, FastTrack or Vigil, or somebody's spreadsheet.
///
/// This type finds the header and the rows. ``Columns`` knows what the titles mean, and
/// ``FastRow`` makes a fast of one row.
struct TableFormat: ImportFormat {
  /// The header is among this many rows, since a title may stand above it.
  private static let headerRowLimit: Int = 10
  /// How much of the file is searched for the header.
  private static let headerByteLimit: Int = 64.kibibytes

  private struct Header {
    let separator: UInt8
    let line: Int
    let columns: Columns
  }

  func read(_ file: ImportFile) throws -> Import? {
    let bytes = ArraySlice(file.text.utf8)
    guard let header = findHeader(in: bytes) else { return nil }
    let columns = header.columns
    let rows = try rows(in: bytes, below: header)
    let order = try dateOrder(of: rows, columns: columns, chosen: file.options.dateOrder)

    var builder = ImportBuilder(file.options)
    for row in rows {
      builder.readRow("line \(row.line)") { builder in
        try FastRow(cells: row.cells, columns: columns, order: order).read(into: &builder)
      }
    }
    builder.sortFasts()
    return builder.result(as: columns.format)
  }

  /// Tries each separator, until one splits a row into titles that make a table of fasts.
  private func findHeader(in bytes: ArraySlice<UInt8>) -> Header? {
    for separator in CSV.separators {
      var reader = CSVReader(bytes.prefix(Self.headerByteLimit), separator: separator)
      for _ in 0..<Self.headerRowLimit {
        // An open quote here only means that this is not the separator, or not a table.
        guard let row = try? reader.nextRow() else { break }
        if let columns = Columns(header: row.cells) {
          return Header(separator: separator, line: row.line, columns: columns)
        }
      }
    }
    return nil
  }

  private func rows(in bytes: ArraySlice<UInt8>, below header: Header) throws -> [CSVReader.Row] {
    var reader = CSVReader(bytes, separator: header.separator)
    var rows: [CSVReader.Row] = []
    while let row = try reader.nextRow() {
      if row.line > header.line, !isRepeatedHeader(row) {
        rows.append(row)
      }
    }
    return rows
  }

  /// Files that were joined have the header again. A row that begins with a digit is always data.
  private func isRepeatedHeader(_ row: CSVReader.Row) -> Bool {
    if let first = row.cells[0].utf8.first, first.isDigit { return false }
    return Columns(header: row.cells) != nil
  }

  private func dateOrder(
    of rows: [CSVReader.Row], columns: Columns, chosen: DateOrder?
  ) throws -> DateOrder {
    let dates = rows.flatMap { row in
      [columns.start(in: row.cells), columns.end(in: row.cells)].compactMap { $0 }
    }
    let isStraightFromZero = columns.format == .zeroCSV && dates.allSatisfy(isAsZeroWrites)
    return try DateOrder.determine(
      for: dates, chosen: chosen, usual: isStraightFromZero ? .monthFirst : nil)
  }

  /// Zero writes 6/9/25, with the month first. Any other spelling has been through a spreadsheet,
  /// which may have turned it round.
  private func isAsZeroWrites(_ text: String) -> Bool {
    let hasDate = text.contains("/") || text.contains(".") || text.contains("-")
    guard hasDate else { return true }
    let year = text.words.first?.split(separator: "/").last
    return !text.hasPrefix("0") && year?.count == "yy".count
  }
}
