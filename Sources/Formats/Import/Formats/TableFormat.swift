import Core

/// A table of fasts or of readings: the CSV of Zero, FastTrack, a scale or Vigil, somebody's
/// spreadsheet, or any JSON list of objects that no other format took.
struct TableFormat: ImportFormat {
  enum Condition {
    /// The user has named columns.
    case declared
    /// The titles say what the columns are.
    case recognised
  }

  let when: Condition

  func read(_ file: ImportFile) throws -> Import? {
    let options = file.options
    guard when == .recognised || !options.columns.isEmpty else { return nil }
    var builder = ImportBuilder(options, reading: Fast.self)
    guard let json = try file.json() else {
      guard let table = try findTable(in: file) else { return nil }
      return try read(table, plainFormat: .csv, into: builder)
    }

    // An app with no records writes an empty list.
    guard !json.items.isEmpty else { return Import(format: .empty) }
    guard json.items.contains(where: { $0.object?.count ?? 0 > 0 }) else {
      throw Refusal.invalid(
        "This JSON is in no format that Vigil knows. \"ctl import --help\" lists them.")
    }
    builder.skipBrokenLines(of: json)
    builder.omitSections(of: json)
    return try read(Table(json), plainFormat: .json, into: builder)
  }

  private func findTable(in file: ImportFile) throws -> Table? {
    let finder = file.tables
    let options = file.options
    guard when == .declared else {
      return try finder.table { FastColumns($0, chosen: [:]) != nil }
        ?? finder.table { EventTable($0, options: options) != nil }
        ?? finder.table { ReadingTable($0, options: options) != nil }
    }

    // A number fits any row, so only titles can show which one is the header.
    let names = options.columns.values.filter { Int($0) == nil }
    let titled = try finder.table { table in
      let hasNames = names.allSatisfy { !table.positions(named: $0).isEmpty }
      return !names.isEmpty && hasNames && table.titles.count { !$0.text.isEmpty } > 1
    }
    let table =
      try titled ?? finder.likeliestTable()
      ?? TableFinder(separatedBySpaces: file.text).likeliestTable()
    guard let table else {
      throw Refusal.invalid("This is no table, so it has no columns to name.")
    }
    return table
  }

  private func read(
    _ table: Table, plainFormat: Import.Format, into start: ImportBuilder
  ) throws -> Import {
    let options = start.options
    var empty = start
    if let tag = options.tag, RowLabels(table, tag: tag) == nil {
      empty.guess("--tag is not used, since no row is marked \(tag.quoted).")
    }
    try table.refuseUnlessItHasColumns(of: options)

    let asksForReadings = options.columns[.value] != nil || options.kind != nil
    var signs: [Title] = []
    if !asksForReadings, let fasts = FastTable(table, options: options) {
      var builder = empty
      try fasts.read(into: &builder)
      signs = fasts.signsOfOtherSubject(given: builder.records(Fast.self), options: options)
      if signs.isEmpty { return builder.result(as: fasts.format ?? plainFormat) }
    }

    if !asksForReadings, signs.isEmpty, let log = EventTable(table, options: options) {
      var builder = empty
      try log.read(into: &builder)
      signs = log.signsOfOtherSubject(given: builder.records(Fast.self))
      if signs.isEmpty { return builder.result(as: .events) }
    }

    if let readings = ReadingTable(table, options: options) {
      var builder = empty
      builder.kind = Reading.self
      try readings.read(into: &builder)
      return builder.result(as: .measurements)
    }
    guard !signs.isEmpty else { throw table.notUnderstood }
    throw Refusal.invalid(
      """
      This table has starts and ends, but by \(ImportBuilder.list(signs.map(\.text))) it is not \
      one of fasts. \(table.advice)
      """)
  }
}
