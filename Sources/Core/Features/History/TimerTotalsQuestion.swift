/// The `timer.totals` query: how often and how long a timer ran, by day and by label.
///
/// A run's label is its record's note, and it belongs to the local day on which it ended.
struct TimerTotalsQuestion: StateQuestion {
  static let query: Query = Query(
    "timer.totals",
    summary: """
      A timer's totals, with those of its latest `days`, oldest first, and of its `labels`, which \
      are the records' notes.
      """,
    parameters: [Parameter.timer, DayRange.from, DayRange.to, Parameter.limit]
  ) { arguments in
    try TimerTotalsQuestion(
      timer: arguments.timer, days: DayRange(arguments), dayLimit: arguments[.limit] ?? .max)
  }

  let timer: String
  let days: DayRange
  let dayLimit: Int

  func answer(from state: State, at stamp: Stamp) throws -> TimerTotals {
    try state.checkKnown(timer: timer)
    let runs = Array(state.runs(of: timer, endedOn: days))
    let oldestFirst = runs.sortedGroups(by: \.localEnd.day)
    let dayTotals = oldestFirst.suffix(dayLimit).map { day, runs in
      TimerTotals.DayTotal(day: day, sum: Totals(runs), labels: Self.labelTotals(of: runs))
    }
    return TimerTotals(
      timer: timer, sum: Totals(runs), days: dayTotals, labels: Self.labelTotals(of: runs))
  }

  /// The label with the most time comes first.
  private static func labelTotals(of runs: [Fast]) -> [TimerTotals.LabelTotal] {
    let totals = Dictionary(grouping: runs, by: \.note).map { label, runs in
      TimerTotals.LabelTotal(label: label, sum: Totals(runs))
    }
    return totals.sorted { left, right in
      (right.sum.totalSeconds, left.label ?? "") < (left.sum.totalSeconds, right.label ?? "")
    }
  }
}
