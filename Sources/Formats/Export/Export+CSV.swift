import Core

extension Export {
  private static let csvHeader: [String] = [
    "number", "timer", "start", "end", "seconds", "goal_seconds", "paused_seconds", "note",
  ]

  /// The history as an RFC 4180 table, which imports again. It has a column of tags if any run has one.
  package var csv: String {
    guard fasts.contains(where: { !$0.tags.isEmpty }) else {
      return Self.table([Self.csvHeader] + fasts.map(Self.cells))
    }
    let rows = fasts.map { run in Self.cells(of: run) + [CSV.cell(CSV.list(run.tags))] }
    return Self.table([Self.csvHeader + ["run_tags"]] + rows)
  }

  /// The measurements as such a table.
  package var measurementsCSV: String { Self.csv(of: readings) }

  /// Readings as such a table, each in the unit in which it was given.
  package static func csv(of readings: [Reading]) -> String {
    let rows = readings.map { reading in
      [
        CSV.cell(reading.kind),
        Moment(reading.at, offset: reading.offset).description,
        reading.value.description,
        CSV.cell(reading.unit ?? ""),
        CSV.cell(reading.note ?? ""),
        reading.id,
      ]
    }
    return table([["kind", "time", "value", "unit", "note", "id"]] + rows)
  }

  /// A timesheet's rows as such a table. Hours are a decimal number, to multiply by a rate.
  package static func csv(of sheet: Timesheet, by grouping: Timesheet.Grouping) -> String {
    let rows = sheet.rows.map { row in
      let label = grouping == .day ? [] : [CSV.cell(row.label ?? "")]
      let hours = (Double(row.seconds) / Double(Length.hour) * 10_000).rounded() / 10_000
      return [row.day.description] + label + [String(row.seconds), hours.description]
    }
    return table([timesheetHeader(by: grouping)] + rows)
  }

  static func timesheetHeader(by grouping: Timesheet.Grouping) -> [String] {
    ["day"] + (grouping == .day ? [] : [grouping.rawValue]) + ["seconds", "hours"]
  }

  private static func table(_ rows: [[String]]) -> String {
    rows.map { cells in cells.joined(separator: ",") + "\r\n" }.joined()
  }

  private static func cells(of fast: Fast) -> [String] {
    [
      String(fast.number),
      CSV.cell(fast.timer),
      fast.startMoment.description,
      fast.endMoment.description,
      String(fast.length),
      fast.goal?.description ?? "",
      String(fast.paused),
      CSV.cell(fast.note ?? ""),
    ]
  }
}
