/// The `tags` query.
struct TagsQuestion: StateQuestion {
  static let query = Query(
    "tags",
    summary: """
      The tags and their parents, with how many to-dos, entries and runs have each, or one \
      nested in it.
      """,
    parameters: [Parameter.limit]
  ) { arguments in
    TagsQuestion(limit: try arguments[.limit] ?? .max)
  }

  let limit: Int

  func answer(from state: State, at stamp: Stamp) -> [TagUsage] {
    let todos = Self.totals(of: state.todos)
    let entries = Self.totals(of: state.entries)
    let runs = Self.totals(of: state.history)
    return Self.namesWithParents(in: state).prefix(limit).map { name in
      TagUsage(name: name, todos: todos[name], entries: entries[name], runs: runs[name])
    }
  }

  /// `work.acme` has the parent `work`, whether or not that is a tag itself.
  private static func namesWithParents(in state: State) -> [String] {
    let names = state.tags.map(\.name)
    var known = Set(names.map(TagPath.init))
    let parents = names.flatMap(TagPath.lineage).filter { known.insert(TagPath($0)).inserted }
    return (names + parents).sorted { first, second in first.order(against: second) < 0 }
  }

  private static func totals(of records: Records<some Tagged>) -> TagTotals {
    var totals = TagTotals()
    for record in records {
      totals.add(1, to: record.tags)
    }
    return totals
  }
}

/// How many records have one tag, or a tag that is nested in it.
package struct TagUsage: Fielded {
  package static let blank = TagUsage(name: "", todos: 0, entries: 0)
  package static let fields: [Field<TagUsage>] = [
    Field("name", \.name), Field("todos", \.todos), Field("entries", \.entries),
    Field("runs", \.runs, sparse: true), Field(derived: "count") { $0.count },
  ]

  package var name: String
  package var todos: Int
  package var entries: Int
  package var runs = 0

  package var count: Int { todos + entries + runs }
}
