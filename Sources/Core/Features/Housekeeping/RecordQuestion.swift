/// The `record` query.
struct RecordQuestion: StateQuestion {
  /// A record of one of those kinds.
  struct AnyRecord: Coded {
    static var schema: JSON { ["anyOf": .array(kinds.map { $0.schema })] }
    let json: JSON
  }

  private static let kinds = Catalog.vigil.visibleTypes.filter { $0.layout == .collection }
  private static let kindNames = kinds.map { $0.kind }

  private static let kind = Parameter<any Record.Type>(
    "kind", .choice(kindNames), help: "Its part of the state.", schema: ["enum": kindNames.json]
  ) { json in
    guard let type = kinds.first(where: { $0.kind == json.string }) else {
      throw json.isNot(kindNames.listed("or"))
    }
    return type
  }
  private static let group = Parameter.name(
    "of", help: "Narrows `last` to a timer's history, a kind of measurement, or `completed` to-dos."
  )

  static let query = Query(
    "record", summary: "One record. The id of a timer or a tag is its name.",
    parameters: [kind.required, Parameter.id.required, group]
  ) { arguments in
    try RecordQuestion(
      type: arguments.require(kind), reference: arguments.require(.id), group: arguments[group])
  }

  let type: any Record.Type
  let reference: RecordReference
  let group: String?

  func isQuick(in state: State) -> Bool { group == nil }

  func answer(from state: State, at stamp: Stamp) throws -> AnyRecord {
    var key = reference.text
    if let numbered = type as? any Numbered.Type {
      key = try numbered.find(reference, of: group, in: state).id
    }
    // The row also has the members that only a later release knows.
    guard let row = state.table(type).row(key) else {
      throw Refusal(.notFound, "There is no \(key.quoted) in \(type.kind).")
    }
    return AnyRecord(json: row.json)
  }
}
