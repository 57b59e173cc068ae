/// The `entries` query.
struct EntriesQuestion: StateQuestion {
  static let query: Query = Query(
    "entries", summary: "The latest journal entries, oldest first.",
    parameters: [DayRange.from, DayRange.to] + Search.parameters + [Parameter.limit]
  ) { arguments in
    try EntriesQuestion(
      days: DayRange(arguments), search: Search(arguments), limit: arguments[.limit] ?? .max)
  }

  let days: DayRange
  let search: Search
  let limit: Int

  func answer(from state: State, at stamp: Stamp) -> [Entry] {
    let latest = state.entries.ordered(by: Entry.byTime, in: days.instants, reversed: true).lazy
      .filter { entry in days.contains(entry.local.day) && search.matches(entry) }
      .prefix(limit)
    return latest.sorted { first, second in
      (first.at, first.number) < (second.at, second.number)
    }

  }
}
