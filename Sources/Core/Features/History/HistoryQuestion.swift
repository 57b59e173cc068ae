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
      + Search.parameters
  ) { arguments in
    try HistoryQuestion(
      timer: arguments.timer, days: DayRange(arguments), limit: arguments[.limit] ?? .max,
      includesRunning: arguments.isSet(running), search: Search(arguments))
  }

  let timer: String
  let days: DayRange
  let limit: Int
  let includesRunning: Bool
  var search = Search()

  func answer(from state: State, at stamp: Stamp) throws -> History {
    try state.checkKnown(timer: timer)
    let latestFirst = state.runs(of: timer, endedOn: days, reversed: true).lazy
      .filter { run in search.matches(run.activity) }.prefix(limit)
    let plan = state.plan
    var finder = EntryFinder(state: state)
    var history = History()
    history.finished = try Array(latestFirst).reversed().map { record in
      History.Finished(
        fast: record, entries: try finder.entries(during: record.span),
        plannedDay: record.isFast ? plan.plannedDay(of: record) : nil)
    }

    guard includesRunning, let running = state.timers[timer], running.isActive,
      let start = running.start, days.contains(stamp.today), search.matches(running.activity)
    else { return history }
    history.running = History.Running(
      timer: timer, start: start, startOffset: running.startOffset, goal: running.goal,
      length: running.elapsed(at: stamp.now),
      entries: try finder.entries(during: TimeSpan(start: start, end: max(start, stamp.now))),
      activity: running.activity)
    return history
  }
}

/// Finds for each run of one reply the journal entries that were written meanwhile.
///
/// Overlapping records share entries, so a reply could grow with the product of their numbers.
/// Repeats are therefore measured.
private struct EntryFinder {
  let state: State
  private var seen: Set<String> = []
  /// By id. An entry's size is taken when it is first repeated.
  private var sizes: [String: Int] = [:]
  private var repeatedBytes = 0

  init(state: State) {
    self.state = state
  }

  mutating func entries(during span: TimeSpan) throws -> [Entry] {
    let times = span.start.seconds...span.end.seconds
    let entries = Array(state.entries.ordered(by: Entry.byTime, in: times))
    for entry in entries where !seen.insert(entry.id).inserted {
      try countRepeat(of: entry)
    }
    return entries
  }

  private mutating func countRepeat(of entry: Entry) throws {
    let size = sizes[entry.id] ?? entry.bytes.count
    sizes[entry.id] = size
    repeatedBytes += size
    guard repeatedBytes <= Limit.repeatedResults else {
      throw Refusal(
        .tooLarge,
        """
        So many records overlap that the reply would repeat over \(Limit.repeatedResults.asSize) \
        of journal entries. Ask for fewer, with from, to or limit.
        """)
    }

  }
}
