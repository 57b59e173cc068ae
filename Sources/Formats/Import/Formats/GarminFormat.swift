import Core

/// The weights that Garmin Connect exports. Each day has a row to itself, above its readings:
///
///     Time,Weight,Change,BMI,…
///     " Mar 4, 2025",
///     9:40 PM,181.2 lbs,1.0 lbs,25.3,…
struct GarminFormat: ImportFormat {
  /// The titles are in the account's language, so the cells say which column has the times.
  private struct Columns {
    let time: Int
    let weight: Int

    init?(_ table: Table) {
      guard let weight = table.titles.firstIndex(where: ReadingColumns.isWeight) else { return nil }
      let sample = table.rows.prefix(Table.sampleSize)
      // A row with a date and no weight stands right above one with a clock time and a weight.
      let time = table.titles.indices.first { position in
        zip(sample, sample.dropFirst()).contains { above, below in
          above.text(at: weight) == nil && below.text(at: weight) != nil
            && WrittenTime.isDate(above.dateOrTime(at: position) ?? "")
            && (below.dateOrTime(at: position) ?? "").isClock
        }
      }
      guard let time else { return nil }
      self.time = time
      self.weight = weight
    }

    /// A day that cannot be read counts too, or its readings would go to the day above it.
    func day(in row: Table.Row) -> String? {
      guard row.text(at: weight) == nil, let cell = row.dateOrTime(at: time) else { return nil }
      return cell.isClock ? nil : cell
    }
  }

  func read(_ file: ImportFile) throws -> Import? {
    guard var table = try file.csv(where: { Columns($0) != nil }),
      let columns = Columns(table)
    else { return nil }

    var day = ""
    table.rows = table.rows.compactMap { row in
      if let newDay = columns.day(in: row) {
        day = newDay
        return nil
      }
      guard let clock = row.dateOrTime(at: columns.time) else { return row }
      var cells = row.cells
      cells[columns.time] = "\(day) \(clock)"
      return Table.Row(place: row.place, cells: cells)
    }
    return try Import(readingsIn: table, as: .garmin, file.options)
  }
}

extension String {
  fileprivate var isClock: Bool { WrittenTime(clock: self) != nil }
}
