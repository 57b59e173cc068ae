/// The `tags` query.
struct TagsQuestion: StateQuestion {
  static let query: Query = Query(
    "tags", summary: "The tags, with how many to-dos and entries have each.",
    parameters: [Parameter.limit]
  ) { arguments in
    .state(TagsQuestion(limit: try arguments[.limit] ?? .max))
  }

  let limit: Int

  func answer(from state: State, at stamp: Stamp) -> JSON {
    let usesByKind = Catalog.taggedTypes.map { type in
      (kind: type.kind, uses: Self.counted(type.tagsInUse(in: state)))
    }
    let rows = state.tags.prefix(limit).map { tag in
      var row = tag.json
      var total = 0
      for (kind, uses) in usesByKind {
        let count = uses[ExactText(tag.name)] ?? 0
        row = row.with(kind, count.json)
        total += count
      }
      return row.with("count", total.json)
    }
    return .array(rows)
  }

  private static func counted(_ names: [String]) -> [ExactText: Int] {
    var counts: [ExactText: Int] = [:]
    for name in names {
      counts[ExactText(name), default: 0] += 1
    }
    return counts
  }
}
