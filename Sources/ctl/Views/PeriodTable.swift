import Client
import Core

/// `ctl stats --by`: a row for each period with its change from the one before, or for each goal or
/// weekday.
struct PeriodTable {
  /// In the order in which they stand.
  private enum Column: CaseIterable {
    case name
    case count
    case countChange
    case goalsMet
    case average
    case averageChange
    case total
    case usualStart
    case usualEnd
  }

  /// A narrow terminal loses these, from the first on, since half a figure is worth nothing.
  private static let dispensable: [[Column]] = [
    [.total], [.usualStart, .usualEnd], [.goalsMet], [.countChange], [.averageChange],
  ]

  let periods: [Period]
  let grouping: Grouping
  let isOfFasts: Bool
  let wording: Wording

  var lines: [String] {
    let width = Terminal.width ?? .max
    var columns = Column.allCases
    for group in Self.dispensable where table(of: columns).naturalWidth > width {
      columns.removeAll(where: group.contains)
    }
    let legend = legend(for: columns).nonEmpty?.wrapped(to: width) ?? []
    return table(of: columns).lines + legend.map { $0.styled(.dim) }
  }

  private func table(of columns: [Column]) -> Table {
    var table = Table(columns.map(heading))
    for period in periods {
      table.add(columns.map { cell(in: $0, of: period) ?? "" })
    }
    return table
  }

  private func heading(of column: Column) -> Table.Column {
    switch column {
    case .name: .left(grouping.rawValue.sentenceCased)
    case .count: .right(isOfFasts ? "Fasts" : "Rounds")
    case .countChange, .averageChange: .right("±")
    case .goalsMet: .right(isOfFasts ? "Goals met" : "In full")
    case .average: .right("Average")
    case .total: .right("Total")
    case .usualStart: .right("Start")
    case .usualEnd: .right("End")
    }
  }

  private func cell(in column: Column, of period: Period) -> String? {
    switch column {
    case .name: period.title
    case .count: String(period.totals.count)
    case .countChange: period.change?.count.signed
    case .goalsMet: String(period.totals.goalsMet)
    case .average: Length.span(period.totals.averageSeconds)
    case .averageChange: period.change?.averageSeconds?.signedLength
    case .total: Length.span(period.totals.totalSeconds)
    case .usualStart: period.usualTimes.start.map(wording.clock)
    case .usualEnd: period.usualTimes.end.map(wording.clock)
    }
  }

  private func legend(for columns: [Column]) -> String {
    var sentences = columns.contains(.usualStart) ? ["Start and End are the usual times."] : []
    if periods.contains(where: \.mixesGoals) {
      sentences.append("Some averages are over mixed goals; --by goal has one for each.")
    }
    let changes = periods.compactMap(\.change)
    guard let unit = grouping.unit, columns.contains(.averageChange), !changes.isEmpty else {
      return sentences.joined(separator: " ")
    }

    let hasGaps = changes.contains { $0.averageSeconds == nil }
    let ending = hasGaps ? ", which is not listed if it is empty." : "."
    sentences.append("± is the change from the \(unit.rawValue) before\(ending)")
    let current = unit.name(around: wording.today)
    if periods.last?.title == current { sentences.append("\(current) is not over yet.") }
    return sentences.joined(separator: " ")
  }
}
