import Core

/// Where a table with one time in each row has its dates, and any times of day and zones.
struct DateColumns {
  private static let dateWords: Set<String> = ["date", "day", "time", "timestamp", "dtm", "start"]
  private static let dateFillers: Set<String> = [
    "of", "at", "measurement", "measured", "log", "logged", "recorded", "local",
  ]

  let date: Int
  /// The time of a date that has none.
  private let time: Int?
  let zone: Int?
  private let title: Title

  /// `value` is the column with what the rows say.
  init?(_ table: Table, besides value: Int, options: Import.Options) {
    let chosen = options.columns[.date].map(table.positions) ?? []
    guard let date = chosen.first ?? Self.findDates(in: table, besides: value) else { return nil }
    self.date = date
    time = chosen.dropFirst().first ?? Self.findTimes(in: table, after: date, besides: value)
    zone = table.titles.firstIndex(where: \.namesZone)
    title = table.titles[date]
  }

  var positions: [Int] { [date, time, zone].compactMap(\.self) }

  /// The order in which to read the dates, with a note if their column is a guess.
  func order(in table: Table, _ builder: inout ImportBuilder) throws -> DateOrder {
    if builder.options.columns[.date] == nil, !Self.isDate(title) {
      builder.guess("The dates are taken from \(title.text.quoted). --date-column names another.")
    }
    return try builder.dateOrder(of: table.rows.compactMap(text))
  }

  func writtenTime(in row: Table.Row, _ order: DateOrder) throws -> WrittenTime {
    guard let text = text(in: row) else { throw Refusal.invalid("It has no date.") }
    guard let written = WrittenTime(text, order) else {
      throw Refusal.invalid("\(text.quoted) is not a date.")
    }
    return written.time == nil ? written : written.under(title)
  }

  /// The date and the time as one text.
  private func text(in row: Table.Row) -> String? {
    guard let date = row.dateOrTime(at: self.date) else { return nil }
    guard let clock = row.dateOrTime(at: time) else { return date }
    let written = WrittenTime(date, .dayFirst) ?? WrittenTime(date, .monthFirst)
    // A spreadsheet writes a bare day with the time 00:00.
    guard let written, (written.time ?? 0) == 0 else { return date }
    let day =
      written.time == nil ? date : date.words.prefix { !$0.contains(":") }.joined(separator: " ")
    return day.nonEmpty.map { $0 + " " + clock } ?? date
  }

  private static func isDate(_ title: Title) -> Bool {
    title.means(dateWords, with: dateFillers)
  }

  /// A title says which of several dates is that of the reading, and the cells that it has dates.
  private static func findDates(in table: Table, besides value: Int) -> Int? {
    let others = table.titles.indices.filter { $0 != value }
    let titled = others.filter { isDate(table.titles[$0]) }
    let starts = titled.filter { table.titles[$0].words.contains("start") }
    let untitled = others.filter {
      !table.titles[$0].has(anyOf: ["id", "birth", "birthday", "dob"])
    }

    func holdsDates(_ position: Int) -> Bool {
      table.rows.prefix(Table.sampleSize).compactMap { $0.figure(at: position) }.contains { cell in
        let serial = titled.contains(position) ? Spreadsheet.time(fromSerial: cell) : nil
        return WrittenTime.isDate(serial ?? cell)
      }
    }
    // Without its title, a row of data could pass for the header.
    let isHeader = !table.titles.contains { WrittenTime.isDate($0.text) }
    return (starts + titled + (isHeader ? untitled : [])).first(where: holdsDates) ?? titled.first
  }

  private static func findTimes(in table: Table, after date: Int, besides value: Int) -> Int? {
    let titled = table.titles.firstIndex { $0.means(["time"], with: dateFillers) }
    if let titled, titled != date { return titled }
    guard date + 1 != value, let cell = table.rows.first?.figure(at: date + 1) else { return nil }
    return cell.contains(":") && WrittenTime(clock: cell) != nil ? date + 1 : nil
  }
}
