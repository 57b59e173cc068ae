import Core

/// The weights that Garmin Connect exports. Each day has a row to itself, above its readings:
///
///     Time,Weight,Change,BMI,…
///     " Mar 4, 2025",
///     9:40 PM,181.2 lbs,1.0 lbs,25.3,…
struct GarminFormat: ImportFormat {
  func read(_ file: ImportFile) throws -> Import? {
    guard var table = try file.tables.table(where: Self.hasLayout) else { return nil }
    var day = ""
    table.rows = table.rows.compactMap { row in
      if Self.isDay(row) {
        day = Spreadsheet.time(fromSerial: row.cells[0]) ?? row.cells[0]
        return nil
      }
      let clock = Spreadsheet.time(fromSerial: row.cells[0]) ?? row.cells[0]
      return Table.Row(place: row.place, cells: ["\(day) \(clock)"] + row.cells.dropFirst())
    }
    return try Import(readingsIn: table, as: .garmin, file.options)
  }

  /// The titles are in the account's language.
  private static func hasLayout(_ table: Table) -> Bool {
    guard table.titles.count > 1, ReadingColumns.isWeight(table.titles[1]), table.rows.count > 1
    else { return false }
    return isDay(table.rows[0]) && hasClock(table.rows[1])
  }

  /// A day that cannot be read counts too, or its readings would go to the day above it.
  private static func isDay(_ row: Table.Row) -> Bool {
    row.cells.dropFirst().allSatisfy(\.isEmpty) && !hasClock(row)
  }

  private static func hasClock(_ row: Table.Row) -> Bool {
    WrittenTime(clock: Spreadsheet.time(fromSerial: row.cells[0]) ?? row.cells[0]) != nil
  }
}
