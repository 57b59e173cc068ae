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
    let question = try TimerTotalsQuestion(
      timer: arguments.timer, days: DayRange(arguments), dayLimit: arguments[.limit] ?? .max)
    return .state(question)
  }

  let timer: String
  let days: DayRange
  let dayLimit: Int

  func answer(from state: State, at stamp: Stamp) -> JSON {
    let runs = Array(state.runs(of: timer, endedOn: days))
    let runsByDay = Dictionary(grouping: runs, by: \.localEnd.day)
    let oldestFirst = runsByDay.sorted { left, right in left.key < right.key }
    let dayRows = oldestFirst.suffix(dayLimit).map { day, runs in
      Totals(runs).json(about: "day", day).with("labels", Self.labelRows(of: runs))
    }
    return Totals(runs).json(about: "timer", timer)
      .with("days", dayRows.json)
      .with("labels", Self.labelRows(of: runs))
  }

  /// The label with the most time comes first.
  private static func labelRows(of runs: [Fast]) -> JSON {
    let totalsByLabel = Dictionary(grouping: runs, by: \.note).mapValues(Totals.init)
    let longestFirst = totalsByLabel.sorted { left, right in
      guard left.value.seconds == right.value.seconds else {
        return left.value.seconds > right.value.seconds
      }
      return left.key ?? "" < right.key ?? ""
    }
    return longestFirst.map { label, totals in totals.json(about: "label", label) }.json
  }
}
