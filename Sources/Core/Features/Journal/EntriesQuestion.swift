/// The `entries` query.
struct EntriesQuestion: StateQuestion {
  private static let onThisDay = Parameter<Day>(
    "onThisDay", .day, help: "Only those from this day's date in earlier years.")

  static let query: Query = Query(
    "entries",
    summary:
      "The latest journal entries, oldest first. After a `search`, each has its matching `lines`.",
    parameters: [DayRange.from, DayRange.to, onThisDay] + Search.parameters + [Parameter.limit]
  ) { arguments in
    try EntriesQuestion(
      days: DayRange(arguments), anniversary: arguments[onThisDay], search: Search(arguments),
      limit: arguments[.limit] ?? .max)
  }

  let days: DayRange
  let anniversary: Day?
  let search: Search
  let limit: Int

  func answer(from state: State, at stamp: Stamp) -> [ListedEntry] {
    let latest = state.entries.ordered(by: Entry.byTime, in: days.instants, reversed: true).lazy
      .filter { entry in isWanted(entry.local.day) && search.matches(entry) }
      .prefix(limit)
    let oldestFirst = latest.sorted { first, second in
      (first.at, first.number) < (second.at, second.number)
    }
    return oldestFirst.map { entry in
      guard !search.words.isEmpty else { return ListedEntry(entry: entry) }
      return ListedEntry(entry: entry, excerpt: Excerpt(of: entry.text, finding: search.words))
    }
  }

  private func isWanted(_ day: Day) -> Bool {
    guard let anniversary else { return days.contains(day) }
    // This gives 29 February the 28th in a year that lacks it.
    let years = anniversary.year - day.year
    return years > 0 && CalendarUnit.year.adding(years, to: day) == anniversary
      && days.contains(day)
  }
}

/// An entry in a list, with the lines in which a search has found its words.
package struct ListedEntry: Fielded {
  package static let blank = ListedEntry(entry: .blank)
  package static let fields: [Field<ListedEntry>] =
    Field.inlining(\.entry) + Field.inlining(\.excerpt)

  package var entry: Entry
  package var excerpt = Excerpt.blank
}
