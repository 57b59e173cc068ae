import Core

/// A table of weights or of other readings, from a scale, a health app, a spreadsheet or Vigil.
struct ReadingTable {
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
    if let tag = options.tag, labels == nil {
      throw Refusal.invalid("No row is marked \(tag.quoted). Leave out --tag to import them all.")
    }
    let people = RowLabels.people(in: table)
    if labels == nil, !people.isEmpty {
      builder.guess(
        "The readings of \(ImportBuilder.list(people)) are all taken as yours. --tag picks one.")
    }
    let kind = try kindOfColumn(&builder)
    if let kind, let quantity = Quantity(named: kind) { try amounts.check(as: quantity, &builder) }
    let order = try columns.dates.order(in: table, &builder)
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

  private func kind(in row: Table.Row) throws -> String {
    guard let written = row.text(at: columns.kind).map(CSV.unguarded) else {
      throw Refusal.invalid("It does not say what it measures.")
    }
    let wanted = options.kind
    if isVigils, wanted == nil || wanted?.lowercased() == written.lowercased() { return written }

    let type = HealthType(written)
    if !isVigils, let kind = type.kind(wanted: wanted) { return kind }
    let ending = wanted.map { "and not of \($0.quoted)" } ?? "which --kind would import"
    throw Refusal.invalid("It is of \(type.name.quoted), \(ending).")
  }

  // MARK: Rows

  private func read(
    _ row: Table.Row, of kind: String, order: DateOrder, into builder: inout ImportBuilder
  ) throws {
    try table.refuseIfUnfit(row)
    try labels?.refuseIfOther(row)
    let quantity = Quantity(named: kind)
    var amount = try amounts.amount(in: row, of: quantity)
    if !isVigils, let type = row.text(at: columns.kind).map(HealthType.init) {
      amount = type.amount(written: amount)
    }
    var written = try columns.dates.writtenTime(in: row, order)
    var identity: String?
    if written.time == nil {
      builder.guess("Readings with no time of day are filed at noon.")
      // Several on one day get a second each, since in one second they would count once. They are
      // known by their values, since a later copy of the file may have more rows above them.
      let earlier = builder.occurrence(of: "\(kind) \(written.day)") - 1
      let content = "\(kind.lowercased()) on \(written.day) \(amount.value)"
      identity = quantity == .weight ? content : "\(content) \(builder.occurrence(of: content))"
      written = WrittenTime(day: written.day, time: LocalTime.noon + earlier)
    }
    let zoneName = row.text(at: columns.dates.zone)
    let time = try builder.time(written, inZoneNamed: zoneName)
    // Release 2 took those times for local ones.
    let formerInstant = table.isInUnmarkedUTC ? time.instant - builder.offset(of: time) : nil
    let ownID = row.text(at: columns.id).flatMap { Identifier.isWellFormed($0) ? $0 : nil }
    try builder.addReading(
      amount, of: kind, at: time, note: row.text(at: columns.note).map(CSV.unguarded),
      id: ownID ?? identity.map(Identifier.derived), formerInstant: formerInstant)
  }
}

extension Import {
  /// Reads a table that one app's format has put in the plain layout of readings.
  init(readingsIn table: Table, as format: Format, _ options: Options) throws {
    try table.refuseUnlessItHasColumns(of: options)
    guard let readings = ReadingTable(table, options: options) else {
      throw Refusal.invalid(
        """
        This file is read as \(format), but has no such readings. Name their column with \
        --value-column: \(ImportBuilder.list(table.titles.map(\.text))).
        """)
    }
    var builder = ImportBuilder(options, reading: Reading.self)
    try readings.read(into: &builder)
    self = builder.result(as: format)
  }
}
