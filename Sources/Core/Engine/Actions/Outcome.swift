/// Something that happened, however it was asked for.
package struct Event: Sendable, Equatable {
  /// The name of the plain action with that effect, or one of the daemon's own, such as `goalReached`.
  package let name: String
  /// The timer that it happened to.
  package let timer: String?
  /// The record that it happened to.
  package let id: String?

  package init(_ name: String, timer: String? = nil, id: String? = nil) {
    self.name = name
    self.timer = timer
    self.id = id
  }

  package init(json: JSON) {
    self.init(json["name"].string ?? "", timer: json["timer"].string, id: json["id"].string)
  }

  package var json: JSON {
    JSON.object(JSONObject()).with("name", name.json).with("timer", timer?.json).with(
      "id", id?.json)
  }

  /// Whether a watcher of `pointer` hears of this event even though it changed nothing there.
  package func concerns(_ pointer: Pointer) -> Bool {
    guard let kind = pointer.steps.first else { return true }
    return Catalog.domains.contains { $0.events.contains(name) && $0.types.first?.kind == kind }
      && pointer.steps.dropFirst().allSatisfy { $0 == timer ?? id }
  }
}

/// What one action did.
package struct Outcome: Sendable {
  package var cause: String = ""
  package var edits: [Edit] = []
  package var events: [Event] = []
  package var result: JSON = .null
  /// Further members of the reply.
  package var details: JSONObject = JSONObject()
  package var isRevision: Bool = false
  package var isUndoable: Bool = false

  /// A few words on the change, for the log and for undo. They hold no user's text but names.
  package var summary: String {
    let subject = events.first.flatMap { $0.timer.map { " \($0)" } }
    let number = result["number"].int.map { " #\($0)" }
    return cause == "batch"
      ? "batch of \((result.array?.count ?? 0).counted("action"))"
      : cause + (number ?? subject ?? "")
  }
}

/// What undo or redo takes back: one action, and what hooks answered to it.
package struct Step: Sendable {
  package let rev: Int
  package let summary: String
  package let edits: [Edit]

  package init(rev: Int, summary: String, edits: [Edit]) {
    self.rev = rev
    self.summary = summary
    self.edits = edits
  }
}

extension State {
  package func reply() -> JSON {
    var reply = JSONObject(distinct: [("ok", true), ("rev", rev.json), ("result", outcome.result)])
    for (key, value) in outcome.details { reply[key] = value }
    return .object(reply)
  }

  func hasRaised(_ name: String) -> Bool { outcome.events.contains { $0.name == name } }

  mutating func raise(_ name: String, timer: String? = nil, id: String? = nil) {
    outcome.events.append(Event(name, timer: timer, id: id))
  }
}
