import Core

/// A table of fasts, with what only all of its rows together can tell: the order of its dates, how
/// it spells its clocks, and which column has the lengths. ``FastRow`` makes a fast of each row.
struct FastTable {
  /// How many rows are compared to find the lengths.
  private static let comparedRowLimit: Int = 200
  /// A column has the lengths if this part of its cells agree with the times.
  private static let agreeingPart: Double = 0.8

  let table: Table
  private(set) var columns: FastColumns
  /// Which rows are fasts, in a table that has other things too.
  let labels: RowLabels?
  /// What the bare numbers count in the column `.length`.
  private(set) var lengthUnit: TimeUnit = .hours
  /// Whether `0.30` is half past midnight, where otherwise it is a spreadsheet's part of a day.
  private var hasDottedClocks: Bool = false
  /// What was decided from the rows, for the report.
  private var guesses: [String] = []

  init?(_ table: Table, options: Import.Options) {
    guard let columns = FastColumns(table, chosen: options.columns) else { return nil }
    self.table = table
    self.columns = columns
    labels = RowLabels(table, tag: options.tag) ?? RowLabels(fastsIn: table)
    let timeColumns = (FastColumns.starts + FastColumns.ends).compactMap { columns.positions[$0] }
    hasDottedClocks = table.rows.prefix(Self.comparedRowLimit).contains { row in
      timeColumns.compactMap(row.figure).contains(where: Spreadsheet.isDottedClock)
    }
    findLengths()
  }

  var format: Import.Format? { columns.format }

  func read(into builder: inout ImportBuilder) throws {
    let dates = table.rows.flatMap { row in [start(in: row), end(in: row)].compactMap { $0 } }
    let isStraightFromZero = format == .zeroCSV && dates.allSatisfy(Self.isAsZeroWrites)
    let order = try builder.dateOrder(of: dates, usual: isStraightFromZero ? .monthFirst : nil)

    for row in table.rows {
      builder.readRow(row.place) { builder in
        try FastRow(row: row, table: self, order: order).read(into: &builder)
      }
    }
    builder.sortFasts()

    for guess in guesses {
      builder.guess(guess)
    }
    builder.noteIfFastsAreShort()
    table.omitAll(besides: usedColumns, in: &builder)
    if let weight = unreadTitles.first(where: ReadingColumns.isWeight) {
      builder.guess(
        "To import the weights too, add --value-column \(weight.text.sanitized.shellWord).")
    }
  }

  /// The columns that show the rows to be no fasts, unless the user has said that they are.
  func signsOfOtherSubject(given fasts: [Fast], options: Import.Options) -> [Title] {
    let roles: [Import.ColumnRole] = [.start, .end, .length]
    guard labels == nil, roles.allSatisfy({ options.columns[$0] == nil }) else { return [] }
    return OtherSubject(titles: table.titles, unread: unreadTitles).signs(given: fasts)
  }

  private var usedColumns: Set<Int> {
    var used = Set(columns.positions.values)
    if let labels { used.insert(labels.position) }
    // Vigil's own numbers are given out anew.
    if columns.has(.timer), let number = table.position(named: "number") { used.insert(number) }
    return used
  }

  private var unreadTitles: [Title] {
    table.unreadColumns(besides: usedColumns).map { table.titles[$0] }
  }

  // MARK: Cells

  /// The start as one text, however many cells it is spread over.
  func start(in row: Table.Row) -> String? {
    guard let start = joined(FastColumns.starts, in: row) else { return nil }
    let lacksDate = WrittenTime(clock: start) != nil
    return lacksDate ? joined([.date, .start, .startTime], in: row) : start
  }

  /// The end as one text, which may be only a time of day.
  func end(in row: Table.Row) -> String? {
    guard let end = joined(FastColumns.ends, in: row) else { return nil }
    return ImportBuilder.wordsForNothing.contains(end.lowercased()) ? nil : end
  }

  /// The title of the first of these columns that names a zone, as `Start (UTC)` does.
  func titleWithZone(among meanings: [FastColumns.Meaning]) -> Title? {
    meanings.lazy.compactMap { columns.positions[$0] }.map { table.titles[$0] }.first {
      $0.zone != nil
    }
  }

  private func joined(_ meanings: [FastColumns.Meaning], in row: Table.Row) -> String? {
    let figures = meanings.compactMap { row.figure(at: columns.positions[$0]) }
    let parts = figures.map { figure in
      if hasDottedClocks, WrittenTime(clock: figure) != nil { return figure }
      return Spreadsheet.time(fromSerial: figure) ?? figure
    }
    return parts.joined(separator: " ").nonEmpty
  }

  /// Zero writes 6/9/25, with the month first. Any other spelling has been through a spreadsheet,
  /// which may have turned it round.
  private static func isAsZeroWrites(_ text: String) -> Bool {
    let hasDate = text.contains("/") || text.contains(".") || text.contains("-")
    guard hasDate else { return true }
    let year = text.words.first?.split(separator: "/").last
    return !text.hasPrefix("0") && year?.count == "yy".count
  }

  // MARK: Lengths

  /// A row, and how far its end is after its start on a clock's face, whatever the days are.
  private typealias ClockedRow = (row: Table.Row, distance: Int)

  /// Settles the unit of the column of lengths. If there is none and the ends have no dates, it is
  /// the column whose cells agree with the times, whatever that is called.
  private mutating func findLengths() {
    let rows = table.rows.prefix(Self.comparedRowLimit)
    let clocked = rows.compactMap { row in clockDistance(in: row).map { (row, $0) } }
    if let position = columns.positions[.length] {
      return settleUnit(ofColumn: position, by: clocked)
    }

    guard !columns.has(anyOf: [.seconds, .hours]),
      rows.contains(where: { row in end(in: row).flatMap { WrittenTime(clock: $0) } != nil })
    else { return }
    for position in table.unreadColumns(besides: usedColumns) {
      let title = table.titles[position]
      guard !ReadingColumns.isWeight(title), !title.has(anyOf: ["id", "goal", "target", "plan"]),
        let unit = unit(ofColumn: position, among: [.hours, .minutes], agreeingWith: clocked)
      else { continue }
      columns.positions[.length] = position
      lengthUnit = unit
      guesses.append("\(title.text.quoted) is read as the length, since it agrees with the times.")
      return
    }
  }

  private mutating func settleUnit(ofColumn position: Int, by clocked: [ClockedRow]) {
    let title = table.titles[position]
    let cells = table.rows.compactMap { $0.figure(at: position) }
    let numbers = cells.compactMap { Spreadsheet.number($0, isWhole: false) }
    if let named = TimeUnit(in: title) {
      lengthUnit = named
    } else if let usual = numbers.median {
      let guessed = TimeUnit(guessedFor: usual)
      let units = [guessed] + TimeUnit.allCases
      lengthUnit = unit(ofColumn: position, among: units, agreeingWith: clocked) ?? guessed
      guesses.append("The numbers in \(title.text.quoted) are read as \(lengthUnit.rawValue).")
    }
  }

  private func unit(
    ofColumn position: Int, among units: [TimeUnit], agreeingWith clocked: [ClockedRow]
  ) -> TimeUnit? {
    let filled = clocked.filter { $0.row.figure(at: position) != nil }
    guard !filled.isEmpty else { return nil }
    return units.first { unit in
      let agreeing = filled.count { row, distance in
        guard let length = row.figure(at: position).flatMap(unit.length),
          length >= Double(Length.hour), length <= Double(Length.goals.upperBound)
        else { return false }
        let excess = (Int(length) - distance).flooredRemainder(by: Day.length)
        // Lengths are often rounded to the hour.
        return min(excess, Day.length - excess) < Length.hour
      }
      return Double(agreeing) >= Double(filled.count) * Self.agreeingPart
    }
  }

  private func clockDistance(in row: Table.Row) -> Int? {
    func time(_ text: String?) -> Int? {
      guard let text else { return nil }
      let written =
        WrittenTime(clock: text) ?? WrittenTime(text, .dayFirst) ?? WrittenTime(text, .monthFirst)
      return written?.time
    }

    guard let start = time(start(in: row)), let end = time(end(in: row)) else { return nil }
    return (end - start).flooredRemainder(by: Day.length)
  }
}
