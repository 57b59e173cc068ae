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

  func answer(from state: State, at stamp: Stamp) throws -> JSON {
    let latestFirst = state.runs(of: timer, endedOn: days, reversed: true).prefix(limit)

    var entries = EntryFinder(state: state)
    var rows = try Array(latestFirst).reversed().map { record in
      let row = record.json.with("length", record.length.json)
      return try entries.adding(during: record.span, to: row)
    }
    if includesRunning, let (row, soFar) = runningRow(from: state, at: stamp) {
      rows.append(try entries.adding(during: soFar, to: row))
    }
    return .array(rows)
  }

  /// The run in progress, in the shape of a record, and the time that it has taken so far.
  private func runningRow(from state: State, at stamp: Stamp) -> (JSON, TimeSpan)? {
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
    return (row, TimeSpan(start: start, end: max(start, stamp.now)))
  }
}

/// Adds to each row of one reply the journal entries that were written meanwhile.
///
/// Overlapping records share entries, so a reply could grow with the product of their numbers.
/// Repeats are therefore measured, and share one value until the reply is written.
private struct EntryFinder {
  let state: State
  /// By id. An entry's size is taken when it is first repeated.
  private var seen: [String: (json: JSON, size: Int?)] = [:]
  private var repeatedBytes: Int = 0

  init(state: State) {
    self.state = state
  }

  mutating func adding(during span: TimeSpan, to row: JSON) throws -> JSON {
    let times = span.start.seconds...span.end.seconds
    let entries = try state.entries.ordered(by: Entry.byTime, in: times).map { try json(of: $0) }
    return entries.isEmpty ? row : row.with("entries", .array(entries))
  }

  private mutating func json(of entry: Entry) throws -> JSON {
    guard let known = seen[entry.id] else {
      let json = entry.json
      seen[entry.id] = (json, nil)
      return json
    }
    let size = known.size ?? known.json.bytes.count
    if known.size == nil { seen[entry.id]?.size = size }
    repeatedBytes += size
    guard repeatedBytes <= Limit.repeatedResults else {
      throw Refusal(
        .tooLarge,
        """
        So many records overlap that the reply would repeat over \(Limit.repeatedResults.asSize) \
        of journal entries. Ask for fewer, with from, to or limit.
        """)
    }
    return known.json
  }
}
