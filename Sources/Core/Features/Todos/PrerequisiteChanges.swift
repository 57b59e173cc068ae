/// What an action does to the list of to-dos that one comes after.
struct PrerequisiteChanges {
  static let all = Parameter.todos(
    "after", help: "The to-dos that must be done first, each by its id or its number.")
  static let added = Parameter.todos("addAfter", help: "More of those. The others stay.")
  static let removed = Parameter.todos("removeAfter", help: "Those that it no longer comes after.")

  private let replacement: [RecordReference]?
  private let added: [RecordReference]
  private let removed: [RecordReference]

  init(_ arguments: Arguments) throws {
    replacement = try arguments[Self.all]
    added = try arguments[Self.added] ?? []
    removed = try arguments[Self.removed] ?? []
  }

  var isEmpty: Bool { replacement == nil && added.isEmpty && removed.isEmpty }

  /// The ids afterwards.
  func applied(to ids: [String], in state: State) throws -> [String] {
    let present = Set(ids)
    func id(of reference: RecordReference) throws -> String {
      // A script may send back the id of a to-do that has been removed.
      if present.contains(reference.text) { return reference.text }
      return try Refusal.naming("after") { try state.find(Item.self, reference).id }
    }

    let leaving = Set(try removed.map(id))
    let base = try replacement?.map(id) ?? ids
    return try base.filter { !leaving.contains($0) } + added.map(id)
  }
}

extension Parameter<[RecordReference]> {
  /// A list of to-dos, or one by itself.
  fileprivate static func todos(_ name: String, help: String) -> Parameter {
    let schema: JSON = ["type": "array", "items": Parameter<RecordReference>.id.declaration.schema]
    return Parameter(name, .list, help: help, schema: schema) { json in
      try (json.array ?? [json]).map(Parameter<RecordReference>.id.decode)
    }
  }
}
