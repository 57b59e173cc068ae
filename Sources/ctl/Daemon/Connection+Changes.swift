import Client
import Core
import Host

extension Connection {
  /// Sends a request, and prints the reply, or a sentence on what it did.
  func sendAndReport(_ request: JSON, asJSON printsJSON: Bool) throws {
    // Once the change is made, nothing may fail that would make it look refused.
    let display = printsJSON ? .blank : try ask(.display)
    var reply = try self.request(request)
    if request["action"] == "purge" { reply = try finishedPurge(after: reply) }
    guard !printsJSON else { return try Terminal.print(reply) }
    try Terminal.say(display.wording(at: .now, in: .system).sentence(about: reply, to: request))
  }

  /// A purge goes on with the servers after its reply. This has its result from when that is over.
  private func finishedPurge(after reply: JSON) throws -> JSON {
    guard reply["result"]["isBusy"] == true else { return reply }
    Terminal.showProgress("Erasing on the servers…")
    defer { Terminal.clearProgress() }
    var report = try PurgeReport(json: answerOnceIdle(to: "purge"))
    // Only the reply knows of a sync whose key the purge has removed.
    report.left += try PurgeReport(json: reply["result"]).left.filter { !report.left.contains($0) }
    return reply.with("result", report.json)
  }

  /// Sends actions as one change, and prints the reply, or a sentence on what each action did.
  ///
  /// A batch's reply has only each action's result. `restOfReply` can supply the other members.
  func sendAndReport(
    _ commands: [Command], asJSON printsJSON: Bool,
    restOfReply: (_ result: JSON) throws -> JSON = { _ in [:] }
  ) throws {
    guard commands.count != 1 else {
      return try sendAndReport(commands[0].json, asJSON: printsJSON)
    }
    try sendAndReport(batch: commands.map(\.json), asJSON: printsJSON, restOfReply: restOfReply)
  }

  func sendAndReport(
    batch actions: [JSON], asJSON printsJSON: Bool,
    restOfReply: (_ result: JSON) throws -> JSON = { _ in [:] }
  ) throws {
    let wording = try wording()
    let reply = try request(["batch": .array(actions)])
    guard !printsJSON else { return try Terminal.print(reply) }

    let unchanged = Set(try [Int]?(json: reply["unchanged"]) ?? [])
    let replies = try [JSON](json: reply["result"]).enumerated().map { index, result -> JSON in
      let hasChanged = !unchanged.contains(index)
      return try restOfReply(result).with("result", result).with("changed", hasChanged.json)
    }

    let sentences = try zip(actions, replies).map { action, reply in
      try wording.sentence(about: reply, to: action)
    }
    try Terminal.say(sentences.joined(separator: "\n"))
  }
}

extension Wording {
  /// Says what a reply means. If this release does not know the action, it is the reply's JSON.
  func sentence(about reply: JSON, to request: JSON) throws -> String {
    if let actions = request["batch"].array {
      guard reply["changed"] != false else { return "Nothing changed." }
      return "Done: \(actions.count.counted("action")), at revision \(reply["rev"])."
    }
    guard let name = request["action"].string, let action = Vocabulary.vigil.action(named: name)
    else {
      return reply.description
    }
    let answer = ActionReply(reply, to: request)
    let text = try action.describe(answer, self)
    // A list ends with its last item, so the hints get a line of their own.
    let separator = text.lines.last?.hasPrefix("- ") == true ? "\n" : " "
    return try text.followed(by: action.hints(after: answer), separator: separator)
  }
}
