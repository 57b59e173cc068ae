import Core

/// A timesheet in the terminal. Up to a week is one grid, if there is room for that.
struct TimesheetView {
  let sheet: Timesheet
  /// `nil` for both days and labels.
  let grouping: Timesheet.Grouping?

  var lines: [String] {
    let title = sheet.days.phrase.styled(.bold)
    guard grouping != .day else { return [title] + days.lines }
    if sheet.days.dayCount <= Day.daysPerWeek, sheet.days.dayCount > 1 {
      let grid = grid
      let labels = sheet.labels.map { total in name(of: total.label).sanitized }
      if grid.fitsTerminal(narrowing: labels) { return [title] + grid.lines }
    }
    let listsDays = grouping == nil && sheet.days.dayCount > 1
    return [title] + (listsDays ? rows.lines + [""] : []) + totals.lines
  }

  private var labelTitle: String { grouping == .tag ? "Tag" : "Label" }

  private func name(of label: String?) -> String {
    label ?? "(no \(labelTitle.lowercased()))"
  }

  /// A column for each day that has time.
  private var grid: Table {
    let days = sheet.dayTotals.map(\.day)
    let titles = days.map { day in Table.Column.right("\(day.weekdayName) \(day.dayOfMonth)") }
    var table = Table([.text(labelTitle)] + titles + [.right("Total")])
    let rowsByLabel = Dictionary(grouping: sheet.rows, by: \.label)
    for total in sheet.labels {
      let cells = days.map { day in
        rowsByLabel[total.label]?.first { $0.day == day }.map { Length.clock($0.seconds) } ?? ""
      }
      table.add([name(of: total.label)] + cells + [Length.clock(total.seconds)])
    }
    let sums = sheet.dayTotals.map(\.seconds) + [sheet.totalSeconds]
    table.add(["Total"] + sums.map { Length.clock($0) }, style: .bold)
    return table
  }

  private var rows: Table {
    var table = Table([.left("Day"), .right("Time"), .text(labelTitle)])
    for (day, rows) in sheet.rows.sortedGroups(by: \.day) {
      for (position, row) in rows.enumerated() {
        table.add([
          position == 0 ? day.shortDate : "", Length.clock(row.seconds), name(of: row.label),
        ])
      }
    }
    return table
  }

  private var totals: Table {
    summed(sheet.labels.map { total in (name(of: total.label), total.seconds) }, under: labelTitle)
  }

  private var days: Table {
    summed(sheet.dayTotals.map { row in (row.day.fullDate, row.seconds) }, under: "Day")
  }

  private func summed(_ rows: [(name: String, seconds: Int)], under title: String) -> Table {
    var table = Table([.text(title), .right("Time")])
    for (name, seconds) in rows {
      table.add([name, Length.clock(seconds)])
    }
    table.add(["Total", Length.clock(sheet.totalSeconds)], style: .bold)
    return table
  }
}
