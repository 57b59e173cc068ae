/// The `tags` query.
struct TagsQuestion: StateQuestion {
  static let query = Query(
    "tags", summary: "The tags, with how many to-dos and entries have each.",
    parameters: [Parameter.limit]
  ) { arguments in
    TagsQuestion(limit: try arguments[.limit] ?? .max)
  }

  let limit: Int

  func answer(from state: State, at stamp: Stamp) -> [TagUsage] {
    let todos = Self.counted(Item.tagsInUse(in: state))
    let entries = Self.counted(Entry.tagsInUse(in: state))
    return state.tags.prefix(limit).map { tag in
      let key = ExactText(tag.name)
      return TagUsage(name: tag.name, todos: todos[key] ?? 0, entries: entries[key] ?? 0)
    }
  }

  private static func counted(_ names: [String]) -> [ExactText: Int] {
    var counts: [ExactText: Int] = [:]
    for name in names {
      counts[ExactText(name), default: 0] += 1
    }
    return counts
  }
}

/// How many records have one tag.
package struct TagUsage: Fielded {
  package static let blank = TagUsage(name: "", todos: 0, entries: 0)
  package static let fields: [Field<TagUsage>] = [
    Field("name", \.name), Field("todos", \.todos), Field("entries", \.entries),
    Field(derived: "count") { $0.count },
  ]

  package var name: String
  package var todos: Int
  package var entries: Int

  package var count: Int { todos + entries }
}
