import Client
import Core

// An update that changes nothing is how a record is read by its number.
extension Connection {
  func historyRecord(_ id: String) throws -> Fast {
    try perform(.updateFast(id))
  }

  func todo(_ id: String) throws -> Item {
    try perform(.updateTodo(id))
  }

  /// The whole reply, which also has the revision and the to-do's successor.
  func replyAbout(todo id: String) throws -> JSON {
    try request(Call.updateTodo(id).command.json)
  }

  func entry(_ id: String) throws -> (entry: Entry, rev: Int) {
    let reply = try request(Call.updateEntry(id).command.json)
    return (try Entry(json: reply["result"]), try Int(json: reply["rev"]))
  }
}

extension Connection {
  func timers() throws -> [GoalTimer] {
    let byName = try value(for: Requests.get("/timers")).object ?? JSONObject()
    return try byName.map { name, timer in try GoalTimer(key: name, json: timer) }
  }

  /// A sentence for each of `tags` that does not exist, to put after another.
  func remarks(onUnknownTags tags: [String]) throws -> String {
    guard !tags.isEmpty else { return "" }
    let known = try value(for: Requests.get("/tags")).object?.keys ?? []
    let unknown = tags.filter { !known.contains($0) }
    return unknown.map { " There is no tag \($0.quoted).\(known.suggestion(for: $0))" }.joined()
  }
}

extension String {
  /// Whether it is a record's number, its id or `last`.
  var namesRecord: Bool {
    let number = after("#") ?? self
    let isNumber = !number.isEmpty && number.utf8.allSatisfy(\.isDigit)
    return isNumber || self == "last" || Identifier.isWellFormed(lowercased())
  }
}
