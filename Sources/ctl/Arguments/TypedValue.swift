import Client
import Core

extension Declaration {
  /// Turns what was typed after `name=` into what the wire takes.
  func value(typed text: String) throws -> JSON {
    if isNullable, text.isEmpty || text == "null" || kind != .text && text == "none" {
      return .null
    }
    return try Refusal.naming(name) {
      switch kind {
      case .text, .duration, .choice, .id: text.json
      case .flag: try Setting.flag(text).json
      case .number:
        try Int(text)?.json ?? Double(text).flatMap { $0.isFinite ? $0.json : nil }
          ?! Refusal.invalid("\(text.quoted) is not a number.")
      case .time: try TimeReader.past.moment(text).json
      case .day: try TimeReader.past.day(text).json
      case .due: try TimeReader.future.read(text).json
      case .list: text.split(separator: ",").map(\.trimmed).filter { !$0.isEmpty }.json
      case .json: try JSON(parsing: text)
      }
    }
  }
}

extension JSON {
  /// The reply to `request`, as a sentence. Only an action that this release knows has one.
  func sentence(for request: JSON, _ wording: Wording) throws -> String {
    if let actions = request["batch"].array {
      return "Done: \(actions.count.counted("action")), at revision \(self["rev"])."
    }
    guard let name = request["action"].string, let definition = try? Catalog.definition(of: name)
    else {
      return description
    }
    return try definition.sentence(self, wording)
  }
}

extension Connection {
  /// Sends actions as one change, and says what each did.
  func perform(_ commands: [Command], _ invocation: Invocation) throws {
    let reply = try request(
      commands.count == 1 ? commands[0].json : ["batch": .array(commands.map(\.json))])
    guard !invocation.has(.json) else { return try Terminal.print(reply) }
    let results =
      commands.count == 1 ? [reply] : (reply["result"].array ?? []).map { ["result": $0] }
    try Terminal.print(zip(commands, results).map { try $1.sentence(for: $0.json, .current()) })
  }
}
