/// The days that a query is narrowed to.
struct DayRange {
  static let from: Parameter<Day> = Parameter("from", .day, "The first day.")
  static let to: Parameter<Day> = Parameter("to", .day, "The last day.")

  private let days: ClosedRange<Int>

  init(_ arguments: Arguments) throws {
    let (first, last) = try (
      arguments[Self.from]?.number ?? -1_000_000, arguments[Self.to]?.number ?? 3_000_000
    )
    guard first <= last else { throw Refusal.invalid("The first day is after the last.") }
    days = first...last
  }

  /// Every instant that can fall on these days in some zone.
  var instants: ClosedRange<Int> {
    (days.lowerBound - 1) * Day.length...(days.upperBound + 2) * Day.length
  }

  func contains(_ day: Day) -> Bool { days.contains(day.number) }
}

extension Parameter<Int> {
  static let limit: Parameter = .count("limit", "At most this many.")
}

enum HistoryQuery {
  private static let running: Parameter<Bool> = Parameter(
    "running", .flag, "Also the run in progress, marked `running`.")

  static let query: Query = Query(
    "history",
    "A timer's latest records by the day they ended, oldest first, with `length` and the journal `entries` written meanwhile.",
    [Parameter.timer, DayRange.from, DayRange.to, Parameter.limit, running]
  ) { state, arguments in
    let (range, name) = try (DayRange(arguments), arguments.timer)
    let index = name == GoalTimer.fast ? Fast.fastsByEnd : Fast.othersByEnd
    let latest = state.history.ordered(by: index, in: range.instants, reversed: true).lazy
      .filter { $0.timer.isSame(as: name) && range.contains($0.localEnd.day) }
    var rows = Array(latest.prefix(try arguments[.limit] ?? .max)).reversed().map { record in
      state.attachingEntries(
        record.json.with("length", record.length.json), record.start, record.end)
    }
    if try arguments[running] == true, let timer = state.timers[name], timer.isActive,
      let start = timer.start,
      range.contains(state.wording.today)
    {
      let row: JSON = [
        "id": .null, "number": .null, "timer": name.json, "start": start.json, "end": .null,
        "goal": timer.goal.json,
        "note": .null,
        "startOffset": timer.startOffset.json, "length": timer.elapsed(at: state.now).json,
        "running": true,
      ]
      rows.append(state.attachingEntries(row, start, max(start, state.now)))
    }
    return .array(rows)
  }
}

extension State {
  fileprivate func attachingEntries(_ row: JSON, _ start: Instant, _ end: Instant) -> JSON {
    guard !entries.isEmpty else { return row }
    let written = entries.ordered(by: Entry.byTime, in: start.seconds...end.seconds).map(\.json)
    return written.isEmpty ? row : row.with("entries", .array(written))
  }
}
