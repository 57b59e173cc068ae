import Client
import Core

extension Connection {
  /// Sends actions as one change, and prints the reply, or a sentence on what each action did.
  func sendAndReport(_ commands: [Command], asJSON printsJSON: Bool) throws {
    let isBatch = commands.count != 1
    let reply = try request(isBatch ? Requests.batch(commands) : commands[0].json)
    guard !printsJSON else { return try Terminal.print(reply) }

    var replies = [reply]
    if isBatch {
      let results = reply["result"].array ?? []
      let unchanged = try [Int]?(json: reply["unchanged"]) ?? []
      replies = results.enumerated().map { index, result in
        ["result": result, "changed": (!unchanged.contains(index)).json]
      }
    }
    let wording = Wording.current()
    let sentences = try zip(commands, replies).map { command, reply in
      try wording.sentence(about: reply, to: command.json)
    }
    try Terminal.print(sentences)
  }
}

extension Wording {
  /// Says what a reply means. If this release does not know the action, it is the reply's JSON.
  func sentence(about reply: JSON, to request: JSON) throws -> String {
    if let actions = request["batch"].array {
      guard reply["changed"] != false else { return "Nothing changed." }
      return "Done: \(actions.count.counted("action")), at revision \(reply["rev"])."
    }
    guard let name = request["action"].string, let action = Catalog.action(named: name) else {
      return reply.description
    }
    return try action.describe(ActionReply(reply, to: request), self)
  }
}
