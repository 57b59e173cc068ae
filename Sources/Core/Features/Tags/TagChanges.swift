/// What an action does to a record's tags.
///
/// Naming only the tags that come and go lets two clients edit one record at the same time.
struct TagChanges {
  static let added = Parameter.tagNames("addTags", help: "Tags to add. The others stay.")
  static let removed = Parameter.tagNames("removeTags", help: "Tags to take off. The others stay.")

  private let replacement: [String]?
  private let added: [String]
  private let removed: [String]

  init(_ arguments: Arguments) throws {
    replacement = try arguments[.tags]
    added = try arguments[Self.added] ?? []
    removed = try arguments[Self.removed] ?? []
  }

  /// The tags afterwards. `found` says which come and go with the record's text.
  ///
  /// Tags that are added or removed by name may be in any letter case. A whole list is taken as it is.
  func applied(to tags: [String], in state: State, found: ([String]) -> [String] = { $0 })
    -> [String]
  {
    let leaving = Set(removed.map(TagPath.init))
    let staying = found(replacement ?? tags).filter { name in !leaving.contains(TagPath(name)) }
    return added.isEmpty ? staying : state.tags(staying, adding: added)
  }
}

extension Parameter<[String]> {
  static let tags = tagNames("tags", help: "Tag names. Unknown ones are created.")

  fileprivate static func tagNames(_ name: String, help: String) -> Parameter {
    Parameter(name, .list, help: help, schema: [String].schema) { json in
      try Tag.names([String](json: json))
    }
  }
}
