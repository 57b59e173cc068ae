extension Domain {
  static let journal: Domain = Domain(
    types: [Entry.self], actions: JournalActions.all, queries: [JournalActions.query])
}

private enum JournalActions {
  static let text: Parameter<String> = Parameter("text", .text, "What the entry says.")
  static let at: Parameter<Moment> = Parameter("at", .time, "The time that it is filed under.")

  static let all: [Definition] = [
    .onRecord(
      "entry.add", "Adds a journal entry.", [text.required, at, Parameter.tags, Parameter.newID]
    ) {
      state, arguments in
      let entry = try Entry(
        id: arguments[.newID] ?? state.stamp.nextID(), text: arguments.require(text), at: state.now,
        offset: state.stamp.zone.offset(state.now))
      try state.apply(.add(.entry(altered(entry, arguments, state))))
      return try state.find(Entry.self, entry.id)
    } sentence: {
      sentence("Added", $0, $1)
    },
    .onRecord(
      "entry.update", "Changes an entry. What is not given stays as it is.",
      [Parameter.id.required, text, at, Parameter.tags]
    ) { state, arguments in
      let entry = try state.find(Entry.self, arguments.require(.id))
      try state.apply(.update(.entry(altered(entry, arguments, state))))
      return try state.find(Entry.self, entry.id)
    } sentence: {
      sentence("Updated", $0, $1)
    },
    .onRecord("entry.remove", "Removes an entry.", [Parameter.id.required]) { state, arguments in
      let entry = try state.find(Entry.self, arguments.require(.id))
      try state.apply(.remove(.entry(entry)))
      return entry
    } sentence: {
      sentence("Removed", $0, $1)
    },
  ]

  static let query: Query = Query(
    "entries", "The latest journal entries, oldest first.",
    [DayRange.from, DayRange.to, Search.tag, Search.tags, Search.words, Parameter.limit]
  ) { state, arguments in
    let (range, search) = try (DayRange(arguments), Search(arguments))
    let latest = state.entries.ordered(by: Entry.byTime, in: range.instants, reversed: true).lazy
      .filter { range.contains($0.local.day) && search.matches($0) }
    return Array(latest.prefix(try arguments[.limit] ?? .max)).sorted {
      ($0.at, $0.number) < ($1.at, $1.number)
    }.json
  }

  private static func altered(_ entry: Entry, _ arguments: Arguments, _ state: State) throws
    -> Entry
  {
    let changes: [Entry.Change?] = try [
      arguments[text].map { .text($0) }, arguments[.tags].map { .tags($0) },
      arguments[at].map {
        .at(
          $0.instant,
          offset: $0.offset
            ?? ($0.instant == entry.at ? entry.offset : state.stamp.zone.offset($0.instant))
        )
      },
    ]
    return try entry.applying(changes.compactMap { $0 })
  }

  private static func sentence(_ verb: String, _ entry: Entry, _ wording: Wording) -> String {
    "\(verb) entry #\(entry.number), \(wording.time(entry.at)): \(entry.text.quoted)."
  }
}
