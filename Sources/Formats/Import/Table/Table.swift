import Core

/// Titles, and rows of cells below them: from a CSV file, or from a JSON list of objects.
///
/// It knows nothing of what they mean. That is for ``FastTable`` and ``ReadingTable``.
struct Table {
  struct Row {
    /// As in `line 3`.
    let place: String
    let cells: [String]

    /// A cell as it was written, or `nil` if it is missing or empty.
    func text(at position: Int?) -> String? {
      guard let position, position < cells.count else { return nil }
      return cells[position].nonEmpty
    }

    /// A cell that holds a number or a time, with any fullwidth digits made plain.
    func figure(at position: Int?) -> String? {
      text(at: position).map(Spreadsheet.withoutFullwidthForms)
    }

    /// A cell that holds a date or a time, spelled out if a spreadsheet has left it as a number.
    func dateOrTime(at position: Int?) -> String? {
      figure(at: position).map { cell in Spreadsheet.time(fromSerial: cell) ?? cell }
    }
  }

  /// How many rows are looked at to tell what a column holds.
  static let sampleSize: Int = 20
  /// Objects that each have other members would make far more cells than the file has values.
  private static let cellLimit: Int = 16_000_000

  let titles: [Title]
  let discardMarks: DiscardMarks
  var rows: [Row]
  /// What messages call the sign between its cells, if it is from CSV.
  var separatorName: String?
  /// The lines above the header, each with its cells joined.
  var preamble: [String] = []
  /// The lines from where another table begins, with other titles.
  var laterLines: ClosedRange<Int>?
  /// Whether its times are in UTC by its app's rule alone, beside a column of offsets.
  var isInUnmarkedUTC: Bool = false
  /// What messages call a column.
  private(set) var columnNoun: String = "column"
  /// What messages call the table, if it is one section of a file.
  private(set) var name: String?

  init(titles: [String], rows: [Row]) {
    self.titles = titles.map(Title.init)
    discardMarks = DiscardMarks(among: self.titles)
    self.rows = rows
  }

  /// Has a column for each member of the file's objects.
  init(_ file: JSONFile) throws {
    let names = file.memberNames
    guard names.count <= CSVReader.cellLimit, names.count * file.items.count <= Self.cellLimit
    else {
      throw Refusal(
        .tooLarge,
        """
        As a table, JSON may have \(CSVReader.cellLimit) different members and \(Self.cellLimit) \
        cells. "ctl import --help" lists the formats that Vigil knows.
        """)
    }
    let prefix = file.section.map { "\($0.sanitized) " } ?? ""
    let rows = file.items.enumerated().map { index, item in
      Row(place: prefix + file.place(ofItem: index), members: names, of: item)
    }
    self.init(titles: names, rows: rows)
    columnNoun = "member"
    name = file.section?.quoted
  }

  /// The position of the column that the user names by its title, or by its number from 1.
  func position(named name: String) -> Int? {
    let wanted = Title(name)
    if let exact = titles.firstIndex(where: { $0.text.lowercased() == name.lowercased() }) {
      return exact
    }
    if let number = Int(name) { return (1..<titles.count + 1).contains(number) ? number - 1 : nil }
    guard !wanted.words.isEmpty else { return nil }
    return titles.firstIndex { $0.words == wanted.words }
      ?? titles.firstIndex { Title($0.name).words == wanted.words }
  }

  /// As ``position(named:)``, but `Day+Time` names two columns. It is empty if one is missing.
  func positions(named name: String) -> [Int] {
    if let single = position(named: name) { return [single] }
    guard let (first, second) = name.halves(at: "+"), let day = position(named: first.trimmed),
      let time = position(named: second.trimmed)
    else { return [] }
    return [day, time]
  }

  /// The columns beside `used` and the discard marks that have something in them.
  func unreadColumns(besides used: Set<Int>) -> [Int] {
    let used = used.union(discardMarks.positions)
    return titles.indices.filter { position in
      !used.contains(position) && rows.contains { $0.text(at: position) != nil }
    }
  }

  /// Refuses a row whose cells do not line up with the header, or that is marked as deleted.
  func refuseIfUnfit(_ row: Row) throws {
    if row.cells.dropFirst(titles.count).contains(where: { !$0.isEmpty }) {
      throw Refusal.invalid(
        "It has more cells than the header. Is a separator in a note or a number not in quotes?")
    }
    // A date by itself is a row whose other cells are empty.
    if let separatorName, row.cells.count == 1, !WrittenTime.isDate(row.cells[0]) {
      throw Refusal.invalid(
        "\(row.cells[0].quoted) has no \(separatorName), which separates the cells of this table.")
    }
    try discardMarks.refuseIfDiscarded(row)
  }

  /// Names all of the file that is neither a row nor in one of the `used` columns.
  func omitAll(besides used: Set<Int>, in builder: inout ImportBuilder) {
    let names = unreadColumns(besides: used).map { titles[$0].text.nonEmpty ?? "\($0 + 1)" }
    builder.omit(columnNoun, named: names, of: name)
    if !preamble.isEmpty { builder.omit("Above the header: \(ImportBuilder.list(preamble)).") }
    if let laterLines {
      builder.omit(
        "Lines \(laterLines.lowerBound) to \(laterLines.upperBound), where another table begins.")
    }
  }

  // MARK: Refusals

  func refuseUnlessItHasColumns(of options: Import.Options) throws {
    for name in options.columns.values.sorted() where positions(named: name).isEmpty {
      throw Refusal.invalid("The table has no \(columnNoun) \(name.quoted). \(advice)")
    }
  }

  /// The titles, and the options that say what they mean.
  var advice: String {
    """
    Its \(columnNoun)s are \(ImportBuilder.list(titles.map(\.text))). For fasts, name them with \
    --start-column and --end-column or --length-column, and with --goal-column and --note-column \
    if you like. For measurements, use --value-column and --date-column. Each takes a title, or a \
    number from 1.
    """
  }

  var notUnderstood: Refusal {
    .invalid("Vigil cannot tell what this table holds. \(advice)")
  }
}

extension Table.Row {
  /// Has a cell for each of these members of an object.
  init(place: String, members: [String], of item: JSON) {
    let cells = members.map { name in
      item[name].holdsSomething ? item[name].string?.trimmed ?? item[name].description : ""
    }
    self.init(place: place, cells: cells)
  }
}
