import Core

/// `ctl weight --by`: a row for each period, with its average's change from the one before.
struct MeasuredPeriodTable {
  let periods: [MeasuredPeriod]
  let unit: CalendarUnit

  var lines: [String] {
    let width = Terminal.width ?? .max
    let whole = table(hasExtremes: true)
    let table = whole.naturalWidth <= width ? whole : table(hasExtremes: false)
    var legend = "The figures are over each day's value, without outliers."
    if periods.contains(where: { $0.change != nil }) {
      legend += " ± is the change from the \(unit.rawValue) before."
    }
    return table.lines + legend.wrapped(to: width).map { $0.styled(.dim) }
  }

  private func table(hasExtremes: Bool) -> Table {
    var table = Table([
      .left(unit.rawValue.sentenceCased), .right("Readings"), .right("Average"), .right("±"),
      .right("Lowest"), .right("Highest"),
    ])
    for period in periods {
      let extremes = [period.lowest, period.highest].map { hasExtremes ? period.text(of: $0) : "" }
      let cells = [
        period.name ?? "", String(period.count), period.text(of: period.average),
        period.changeText ?? "",
      ]
      table.add(cells + extremes)
    }
    return table
  }
}
