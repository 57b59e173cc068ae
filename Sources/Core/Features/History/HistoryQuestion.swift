/// The `history` query.
struct HistoryQuestion: StateQuestion {
  private static let running: Parameter<Bool> = Parameter(
    "running", .flag, help: "Also the run in progress, marked `running`.")

  static let query: Query = Query(
    "history",
    summary: """
      A timer's latest records by the day they ended, oldest first, with `length` and the journal \
      `entries` written meanwhile.
      """,
    parameters: [Parameter.timer, DayRange.from, DayRange.to, Parameter.limit, running]
  ) { arguments in
    let question = try HistoryQuestion(
      timer: arguments.timer, days: DayRange(arguments), limit: arguments[.limit] ?? .max,
      includesRunning: arguments.isSet(running))
    return .state(question)
  }

  let timer: String
  let days: DayRange
  let limit: Int
  let includesRunning: Bool

  func answer(from state: State, at stamp: Stamp) -> JSON {
    let index = timer == GoalTimer.fast ? Fast.fastsByEnd : Fast.othersByEnd
    let latestFirst = state.history.ordered(by: index, in: days.instants, reversed: true).lazy
      .filter { record in record.timer.isSame(as: timer) && days.contains(record.localEnd.day) }
      .prefix(limit)

    var rows = Array(latestFirst).reversed().map { record in
      let row = record.json.with("length", record.length.json)
      return Self.addingEntries(during: record.span, to: row, from: state)
    }
    if includesRunning, let row = runningRow(from: state, at: stamp) {
      rows.append(row)
    }
    return .array(rows)
  }

  /// The run in progress, in the shape of a record.
  private func runningRow(from state: State, at stamp: Stamp) -> JSON? {
    let today = stamp.zone.local(stamp.now).day
    guard let running = state.timers[timer], running.isActive, let start = running.start,
      days.contains(today)
    else { return nil }
    let row: JSON = [
      "id": .null,
      "number": .null,
      "timer": timer.json,
      "start": start.json,
      "end": .null,
      "goal": running.goal.json,
      "note": .null,
      "startOffset": running.startOffset.json,
      "length": running.elapsed(at: stamp.now).json,
      "running": true,
    ]
    let soFar = TimeSpan(start: start, end: max(start, stamp.now))
    return Self.addingEntries(during: soFar, to: row, from: state)
  }

  private static func addingEntries(during span: TimeSpan, to row: JSON, from state: State) -> JSON
  {
    let times = span.start.seconds...span.end.seconds
    let entries = Array(state.entries.ordered(by: Entry.byTime, in: times))
    return entries.isEmpty ? row : row.with("entries", entries.json)
  }
}
