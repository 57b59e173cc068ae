/// The `parse` query.
struct ParseQuestion: StateQuestion {
  /// So many bytes of words take well under a millisecond to read.
  private static let shortInput = 1.kibibytes

  private static let grammar = Parameter<Grammar>(
    "as", .choice(Grammar.allCases.map(\.rawValue)), help: "What the words are.")
  private static let text = Parameter<String>("text", .text, help: "The words, as they were typed.")
  private static let words = Parameter<[String]>(
    "words", .list, help: "In place of `text`: the words as a shell has split them.")
  private static let fields = Parameter<TypedFields>(
    "fields", .json, help: "Values that were typed by name, as a form or options give them.")
  private static let ids = Parameter<[RecordReference]>(
    "id", .id, help: "The record that the words correct, or a list of to-dos.",
    schema: ["type": ["string", "integer", "array"]]
  ) { json in
    try (json.array ?? [json]).map(Parameter.id.decode)
  }

  static let query = Query(
    "parse",
    summary: """
      Reads typed words, and changes nothing. It gives an `action` or a `query` that is ready to \
      send, a `summary` in words, and `remarks` on words that may have been meant otherwise.
      """,
    parameters: [grammar.required, text, words, fields, ids] + Viewpoint.parameters
  ) { arguments in try ParseQuestion(arguments) }

  let grammar: Grammar
  let words: [String]
  let fields: TypedFields
  let ids: [RecordReference]
  let viewpoint: Viewpoint

  init(_ arguments: Arguments) throws {
    grammar = try arguments.require(Self.grammar)
    words = try Self.words(in: arguments)
    fields = try arguments[Self.fields] ?? TypedFields()
    ids = try arguments[Self.ids] ?? []
    viewpoint = try Viewpoint(arguments)
  }

  private static func words(in arguments: Arguments) throws -> [String] {
    guard let words = try arguments[Self.words] else {
      // A to-do's or an entry's text keeps a double space, so the empty word between stays.
      let text = try arguments[Self.text]?.trimmed.nonEmpty
      return text?.split(separator: " ", omittingEmptySubsequences: false).map(String.init) ?? []
    }
    guard !arguments.has(text) else { throw Refusal.invalid("Give text or words, not both.") }
    try Refusal.naming("words") { try words.joined(separator: " ").checkSize() }
    return words
  }

  func isQuick(in state: State) -> Bool {
    let texts = words + fields.values.map(\.text)
    return ids.count <= 1 && texts.map { $0.utf8.count + 1 }.reduce(0, +) <= Self.shortInput
  }

  func answer(from state: State, at stamp: Stamp) throws -> Parsed {
    let reader = grammar.reader
    if let known = reader.fieldNames,
      let (name, _) = fields.values.first(where: { !known.contains($0.name) })
    {
      throw Refusal.invalid(
        "fields: \(grammar.rawValue) has no \(name.quoted).\(known.suggestion(for: name))")
    }
    guard ids.count <= reader.mostRecords else {
      throw Refusal.invalid(
        "id: \(grammar.rawValue) takes \(reader.mostRecords == 0 ? "none" : "only one").")
    }
    let input = TypedInput(
      arguments: words, fields: fields, ids: ids, state: state, stamp: stamp,
      isTypedEarlier: viewpoint.time != nil)
    let parsed = try reader.read(input)
    // Any action's fields may hold `once` and the like, and a retry is not judged by its arguments.
    if grammar != .action { try Self.checkThatItDecodes(parsed.action) }
    return parsed
  }

  /// What could never be sent, such as a goal that is no length, is refused here already.
  private static func checkThatItDecodes(_ action: JSON) throws {
    let first = action["batch"].array?.first ?? action
    guard let name = first["action"].string, let arguments = first.with("action", nil).object else {
      return
    }
    let definition = try Vocabulary.vigil.definition(of: name)
    if case .refuse(let refusal) = Operation(Command(name, arguments: arguments), as: definition) {
      throw refusal
    }
  }
}
