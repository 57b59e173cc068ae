import Core

/// A table of weights or of other readings, from a scale, a health app, a spreadsheet or Vigil.
struct ReadingTable {
  /// What Apple Health puts in front of the name of each type.
  private static let applePrefix: String = "HKQuantityTypeIdentifier"

  private let table: Table
  private let columns: ReadingColumns
  private let amounts: ReadingAmounts
  private let labels: RowLabels?
  private let options: Import.Options

  init?(_ table: Table, options: Import.Options) {
    guard let columns = ReadingColumns(table, options: options) else { return nil }
    var table = table
    amounts = ReadingAmounts(&table, columns: columns, chosenUnit: options.unit)
    self.table = table
    self.columns = columns
    labels = RowLabels(table, tag: options.tag)
    self.options = options
  }

  func read(into builder: inout ImportBuilder) throws {
    let people = RowLabels.people(in: table)
    if labels == nil, !people.isEmpty {
      builder.guess(
        "The readings of \(ImportBuilder.list(people)) are all taken as yours. --tag picks one.")
    }
    let kind = try kindOfColumn(&builder)
    if let kind, let quantity = Quantity(named: kind) { try amounts.check(as: quantity, &builder) }
    let dateTitle = table.titles[columns.date]
    if options.columns[.date] == nil, !ReadingColumns.isDate(dateTitle) {
      builder.guess(
        "The dates are taken from \(dateTitle.text.quoted). --date-column names another.")
    }
    let order = try builder.dateOrder(of: table.rows.compactMap(date))
    for row in table.rows {
      builder.readRow(row.place) { builder in
        try read(row, of: kind ?? self.kind(in: row), order: order, into: &builder)
      }
    }
    builder.finishReadings()
    table.omitAll(besides: columns.used, in: &builder)
  }

  private var title: Title { table.titles[columns.value] }
  private var isVigils: Bool { columns.id != nil }

  // MARK: Kinds

  /// What all the values are of, or `nil` if each row says so.
  private func kindOfColumn(_ builder: inout ImportBuilder) throws -> String? {
    guard columns.kind == nil else { return nil }
    if let kind = options.kind { return kind }
    if ReadingColumns.isWeight(title) {
      if options.columns[.value] == nil, table.titles.count(where: ReadingColumns.isWeight) > 1 {
        builder.guess(
          "The weights are taken from \(title.text.quoted). --value-column names another.")
      }
      return Quantity.weight.rawValue
    }
    if ReadingColumns.isWater(title) { return Quantity.water.rawValue }

    let isWeight = amounts.firstUnit.flatMap(KnownUnit.init(spelled:))?.quantity == .weight
    let kind =
      isWeight && ReadingColumns.couldBeWeight(title)
      ? Quantity.weight.rawValue : title.name.lowercased()
    guard
      kind == Quantity.weight.rawValue || !(ReadingColumns.isValue(title) || title.words.isEmpty)
    else {
      throw Refusal.invalid(
        "The file does not say what \(title.text.quoted) measures. Add --kind, as in --kind weight."
      )
    }
    builder.guess("\(title.text.quoted) becomes the kind \(kind.quoted). --kind names another.")
    return kind
  }

  /// Of a health app's many types, only those are read that Vigil knows or the user asks for.
  private func kind(in row: Table.Row) throws -> String {
    guard let written = row.text(at: columns.kind).map(CSV.unguarded) else {
      throw Refusal.invalid("It does not say what it measures.")
    }
    let type = Title(written.after(Self.applePrefix) ?? written)
    var kind = isVigils ? written : nil
    if !isVigils, ReadingColumns.isWeight(type) { kind = Quantity.weight.rawValue }
    if !isVigils, ReadingColumns.isWater(type) { kind = Quantity.water.rawValue }

    guard let wanted = options.kind else {
      if let kind { return kind }
      throw Refusal.invalid("It is of \(type.text.quoted), which --kind would import.")
    }
    guard [kind, type.text].contains(where: { $0?.lowercased() == wanted.lowercased() }) else {
      throw Refusal.invalid("It is of \(type.text.quoted), and not of \(wanted.quoted).")
    }
    return kind ?? wanted
  }

  // MARK: Rows

  private func read(
    _ row: Table.Row, of kind: String, order: DateOrder, into builder: inout ImportBuilder
  ) throws {
    try table.refuseIfUnfit(row)
    try labels?.refuseIfOther(row)
    let quantity = Quantity(named: kind)
    let amount = try amounts.amount(in: row, of: quantity)
    guard let text = date(in: row) else { throw Refusal.invalid("It has no date.") }
    guard var written = WrittenTime(text, order) else {
      throw Refusal.invalid("\(text.quoted) is not a date.")
    }
    var identity: String?
    if written.time == nil {
      builder.guess("Readings with no time of day are filed at noon.")
      // Several on one day get a second each, since in one second they would count once. They are
      // known by their values, since a later copy of the file may have more rows above them.
      let earlier = builder.occurrence(of: "\(kind) \(written.day)") - 1
      let content = "\(kind.lowercased()) on \(written.day) \(amount.value)"
      identity = quantity == .weight ? content : "\(content) \(builder.occurrence(of: content))"
      written = WrittenTime(day: written.day, time: LocalTime.noon + earlier)
    } else {
      written = written.under(table.titles[columns.date])
    }
    let time = try builder.time(written, inZoneNamed: row.text(at: columns.zone))
    let ownID = row.text(at: columns.id).flatMap { Identifier.isWellFormed($0) ? $0 : nil }
    try builder.addReading(
      amount, of: kind, at: time, note: row.text(at: columns.note).map(CSV.unguarded),
      id: ownID ?? identity.map(Identifier.derived))
  }

  private func date(in row: Table.Row) -> String? {
    guard let cell = row.figure(at: columns.date) else { return nil }
    let date = Spreadsheet.time(fromSerial: cell) ?? cell
    guard let clock = row.figure(at: columns.time) else { return date }
    let written = WrittenTime(date, .dayFirst) ?? WrittenTime(date, .monthFirst)
    // A spreadsheet writes a bare day with the time 00:00.
    guard let written, (written.time ?? 0) == 0 else { return date }
    let day =
      written.time == nil ? date : date.words.prefix { !$0.contains(":") }.joined(separator: " ")
    return day.nonEmpty.map { $0 + " " + (Spreadsheet.time(fromSerial: clock) ?? clock) } ?? date
  }
}
