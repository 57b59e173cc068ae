import Client
import Core
import Host

/// Words from the command line, which the daemon's `parse` query reads.
struct TypedWords {
  let grammar: Grammar
  var words: [String] = []
  var fields = TypedFields()
  /// The records that the words correct.
  var ids: [String] = []

  func parse(on connection: Connection, timeout: Duration = Connection.defaultTimeout) throws
    -> Parsed
  {
    let query = TypedQuery<Parsed>(
      "parse",
      [
        "as": grammar.json, "words": words.json, "fields": fields.json, "id": ids.json,
        "zone": try Zone.systemName.json,
      ])
    do {
      return try connection.ask(query, timeout: timeout)
    } catch let refusal as Refusal where refusal.isUsage {
      throw UsageError(refusal.withCommands)
    }
  }

  /// Sends the action that they ask for, and prints the reply or a sentence on what it did.
  func sendAndReport(asJSON printsJSON: Bool) throws {
    let connection = try Connection()
    let parsed = try parse(on: connection)
    if let actions = parsed.action["batch"].array {
      try connection.sendAndReport(batch: actions, asJSON: printsJSON)
    } else {
      try connection.sendAndReport(parsed.action, asJSON: printsJSON)
    }
    parsed.remarks.forEach(Terminal.warn)
  }
}

extension TypedWords {
  /// The operands as words, and the options that were given as fields of the same names.
  init(_ grammar: Grammar, _ arguments: Arguments, words: [String]? = nil, options: [Option]) {
    self.init(grammar: grammar, words: words ?? arguments.operands)
    fields.values = options.compactMap { option in
      arguments.text(option).map { text in (option.name, text) }
    }
  }
}
