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
  func applied(to tags: [String], found: ([String]) -> [String] = { $0 }) -> [String] {
    let leaving = Set(removed)
    return found(replacement ?? tags).filter { !leaving.contains($0) } + added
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
