import Core

/// Finds a table in a text: which separator it has, and which of its first rows is the header.
struct TableFinder {
  /// The header is among this many rows, since a title may stand above it.
  private static let headerRowLimit: Int = 10
  /// How much of the file is searched for the header.
  private static let headerByteLimit: Int = 64.kibibytes

  private let bytes: ArraySlice<UInt8>

  init(_ text: String) {
    bytes = ArraySlice(text.utf8)
  }

  /// Spaces are in dates and titles too, so they separate cells only if the user names columns.
  init(separatedBySpaces text: String) {
    self.init(text.lines.map { $0.words.joined(separator: "\t") }.joined(separator: "\n"))
  }

  /// Tries each separator and each first row as the header, until `fits` takes the table's opening.
  func table(where fits: (Table) -> Bool) throws -> Table? {
    for separator in CSV.separators {
      let rows = openingRows(separatedBy: separator)
      func fitsAsHeader(_ position: Int) -> Bool {
        let below = rows[(position + 1)...].map(Table.Row.init)
        return fits(Table(titles: rows[position].cells, rows: below))
      }

      guard var header = rows.indices.prefix(Self.headerRowLimit).first(where: fitsAsHeader) else {
        continue
      }
      // A title line such as "My weight,2025" fits too, but then so does the header below it.
      while header + 1 < rows.count, rows[header + 1].couldBeHeader(below: rows[header]),
        fitsAsHeader(header + 1)
      {
        header += 1
      }
      return try table(below: rows[header], separatedBy: separator)
    }
    return nil
  }

  /// The table that the text most likely is, whatever its titles. One that begins with data gets
  /// its columns' numbers for titles.
  func likeliestTable() throws -> Table? {
    var best: (separator: UInt8, first: CSVReader.Row, rowCount: Int)?
    for separator in CSV.separators {
      let rows = openingRows(separatedBy: separator)
      // The last row of the opening is past any title lines.
      guard let width = rows.last?.cells.count, width > 1 else { continue }
      let alike = rows.filter { $0.cells.count == width }
      let first = alike.first { $0.cells.count(where: { !$0.isEmpty }) > 1 }
      guard let first, alike.count * 2 >= rows.count,
        alike.contains(where: { $0.cells.contains(where: WrittenTime.isDate) }) || alike.count > 1
      else { continue }
      // With semicolons, a decimal comma splits each row too, but not the header.
      if alike.count >= best?.rowCount ?? 0 { best = (separator, first, alike.count) }
    }
    guard let best else { return nil }
    guard best.first.cells.contains(where: WrittenTime.isDate) else {
      return try table(below: best.first, separatedBy: best.separator)
    }
    let numbers = best.first.cells.indices.map { String($0 + 1) }
    let header = CSVReader.Row(line: best.first.line - 1, cells: numbers)
    return try table(below: header, separatedBy: best.separator)
  }

  private func openingRows(separatedBy separator: UInt8) -> [CSVReader.Row] {
    var reader = CSVReader(bytes.prefix(Self.headerByteLimit), separator: separator)
    var rows: [CSVReader.Row] = []
    // An open quote here only means that this is not the separator, or not a table.
    while rows.count < Self.headerRowLimit + Table.sampleSize, let row = try? reader.nextRow() {
      rows.append(row)
    }
    return rows
  }

  private func table(below header: CSVReader.Row, separatedBy separator: UInt8) throws -> Table {
    var table = Table(titles: header.cells, rows: [])
    table.separatorName = CSV.name(ofSeparator: separator)
    var reader = CSVReader(bytes, separator: separator)
    while let row = try reader.nextRow() {
      if let later = table.laterLines {
        table.laterLines = later.lowerBound...row.line
      } else if row.cells == header.cells {
        // Files that were joined have the header again.
        continue
      } else if row.line <= header.line {
        let text = row.cells.filter { !$0.isEmpty }.joined(separator: " ")
        // Excel's own hint at the separator says nothing of the user's.
        if !text.lowercased().hasPrefix("sep=") { table.preamble.append(text) }
      } else if !isHeader(row, like: table.titles) {
        table.rows.append(Table.Row(row))
      } else if row.cells.map({ Title($0).words }) != table.titles.map(\.words) {
        table.laterLines = row.line...row.line
      }
    }
    return table
  }

  /// A row is a header if it has one of the first header's titles, and no cell that is a number.
  private func isHeader(_ row: CSVReader.Row, like titles: [Title]) -> Bool {
    guard !row.cells.contains(where: { $0.utf8.first?.isDigit == true }),
      row.cells.count(where: { !$0.isEmpty }) > 1, !row.cells.contains(where: WrittenTime.isDate)
    else { return false }
    return zip(row.cells, titles).contains { cell, title in
      !title.words.isEmpty && Title(cell).words == title.words
    }
  }
}

extension Table.Row {
  fileprivate init(_ row: CSVReader.Row) {
    self.init(place: "line \(row.line)", cells: row.cells)
  }
}

extension CSVReader.Row {
  /// A header has no date, and as many cells with text as a title line has, or more.
  fileprivate func couldBeHeader(below line: CSVReader.Row) -> Bool {
    !cells.contains(where: WrittenTime.isDate)
      && cells.count { !$0.isEmpty } >= line.cells.count { !$0.isEmpty }
  }
}
