import Testing

@testable import Core

extension Bench {
  /// The result of the latest action.
  var result: JSON { outcome.result.value.json }

  /// Sends the action that these words ask for, and returns what a client would say of it.
  @discardableResult
  func type(_ grammar: String, _ text: String, from: String? = nil, id: JSON? = nil) throws
    -> String
  {
    let fields = TypedFields(["from": from]).json
    let parsed = try query(
      "parse", ["as": grammar.json, "text": text.json, "fields": fields, "id": id])
    let command = try Self.command(in: parsed["action"], namedBy: "action")
    try send(ChangeRequest(.command(command), from: .client, in: .vigil))

    var reply: JSON = ["result": result, "changed": outcome.isRevision.json]
    for (name, value) in outcome.result.extras {
      reply = reply.with(name, value.json)
    }
    let definition = try Vocabulary.vigil.definition(of: command.name)
    return try definition.describe(ActionReply(reply, to: parsed["action"]), wording)
  }

  /// The answer to the query that these words ask for.
  func answer(to text: String, as grammar: String) throws -> JSON {
    let parsed = try query("parse", ["as": grammar.json, "text": text.json])
    return try query(Self.command(in: parsed["query"], namedBy: "query"))
  }

  /// The numbers of the to-dos that a typed filter lists.
  func listed(_ filter: String) throws -> [Int] {
    try [Item](json: answer(to: filter, as: "filter")).map(\.number)
  }

  private static func command(in request: JSON, namedBy member: String) throws -> Command {
    let arguments = try #require(request.with(member, nil).object)
    return Command(try String(json: request[member]), arguments: arguments)
  }
}
