import Client
import Core

/// `ctl stats --by`: a row for each period, with its change from the one before.
struct PeriodTable {
  let periods: [Period]
  let unit: CalendarUnit
  let isOfFasts: Bool
  let wording: Wording

  var lines: [String] {
    var table = Table([
      .left(unit.rawValue.sentenceCased), .right(isOfFasts ? "Fasts" : "Rounds"), .right("±"),
      .right(isOfFasts ? "Goals met" : "In full"), .right("Average"), .right("±"), .right("Total"),
      .right("Start"), .right("End"),
    ])
    for period in periods {
      table.add([
        period.name,
        String(period.count),
        period.change?.count.signed ?? "",
        String(period.goalsMet),
        Length.span(period.averageSeconds),
        period.change?.averageSeconds?.signedLength ?? "",
        Length.span(period.totalSeconds),
        period.usualStart.map(wording.clock(time:)) ?? "",
        period.usualEnd.map(wording.clock(time:)) ?? "",
      ])
    }
    return table.lines + legend.wrapped(to: Terminal.width ?? .max).map { $0.styled(.dim) }
  }

  private var legend: String {
    var text = "Start and End are the usual times."
    guard periods.contains(where: { $0.change != nil }) else { return text }
    text += " ± is the change from the \(unit.rawValue) before."
    let current = unit.name(around: wording.today)
    return periods.last?.name == current ? text + " \(current) is not over yet." : text
  }
}
