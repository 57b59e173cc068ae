extension Parameter<[String]> {
  static let tags: Parameter = Parameter(
    "tags", .list, "Tag names. Unknown ones are created.", schema: [String].schema
  ) {
    try Tag.names([String](json: $0))
  }
}

/// Narrows a list of to-dos or entries by tags and words.
struct Search {
  static let tag: Parameter<String> = .name("tag", "Only those with this tag.")
  static let tags: Parameter<[String]> = Parameter(
    "tags", .list, "Only those with all of these tags.")
  static let words: Parameter<String> = Parameter(
    "search", .text, "Only those that hold all of these words, in any case.")

  private let tags: [String]
  private let words: [String]

  init(_ arguments: Arguments) throws {
    tags = try (arguments[Self.tags] ?? []) + (arguments[Self.tag].map { [$0] } ?? [])
    words = try arguments[Self.words]?.words ?? []
  }

  func matches(_ record: some Tagged) -> Bool {
    tags.allSatisfy(record.has) && record.text.mentions(words)
  }
}

extension Domain {
  static let tags: Domain = Domain(
    types: [Tag.self],
    actions: [
      .onRecord("tag.add", "Adds a tag.", [tagName.required]) { state, arguments in
        let tag = try Tag(arguments.require(tagName))
        try state.apply(.add(.tag(tag)))
        return tag
      } sentence: { tag, _ in
        "Added the tag \(tag.name.quoted)."
      },
      .onRecord(
        "tag.rename", "Renames a tag on every record, or merges it into another.",
        [tagName.required, newName.required]
      ) { state, arguments in
        let (old, new) = try (
          state.tag(arguments.require(tagName)), Tag(arguments.require(newName))
        )
        try state.retag { $0.isSame(as: old.name) ? new.name : $0 }
        return new
      } sentence: { tag, _ in
        "The tag is now \(tag.name.quoted)."
      },
      .onRecord("tag.remove", "Removes a tag from every record.", [tagName.required]) {
        state, arguments in
        let tag = try Tag(arguments.require(tagName))
        try state.apply(.remove(.tag(tag)))
        return tag
      } sentence: { tag, _ in
        "Removed the tag \(tag.name.quoted)."
      },
      Definition(
        "tag.replace", "Makes these the only tags, and takes the others off every record.",
        [Parameter.tags.required]
      ) { state, arguments in
        try state.apply(.replace(.tags(arguments.require(.tags).map(Tag.init))))
        state.raise("tag.replace")
        return state.value(at: Pointer(steps: [Tag.kind])) ?? .null
      } sentence: { reply, _ in
        "The store has \((reply["result"].object?.count ?? 0).counted("tag"))."
      },
    ],
    queries: [
      Query("tags", "Every tag, with how many to-dos and entries have it.") { state, _ in
        let counts = state.tagCounts
        return .array(
          state.tags.map { tag in
            let uses = counts.map { ($0.kind, $0.counts[ExactText(tag.name)] ?? 0) }
            return uses.reduce(tag.json) { $0.with($1.0, $1.1.json) }.with(
              "count", uses.map(\.1).reduce(0, +).json)
          })
      }
    ],
    mend: { state, _ in try state.mendTags() })

  private static let tagName: Parameter<String> = .name("name", "The tag's name.")
  private static let newName: Parameter<String> = .name("to", "Its new name.")
}
