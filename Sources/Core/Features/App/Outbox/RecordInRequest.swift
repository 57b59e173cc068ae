/// The record that a phone's action adds, changes or removes.
struct RecordInRequest {
  enum Verb: String {
    case add
    case update
    case remove
  }

  /// By how the names of their actions begin.
  private static let types: [String: any Record.Type] = [
    "history": Fast.self, "todo": Item.self, "entry": Entry.self, "measurement": Reading.self,
  ]

  let verb: Verb
  private let type: any Record.Type
  private let id: String
  /// Members of the record as the phone showed them.
  private let seen: JSONObject

  init?(_ request: JSON) {
    guard let (noun, verbName) = request["action"].string?.halves(at: "."),
      let verb = Verb(rawValue: verbName), let type = Self.types[noun],
      let id = request["id"].string
    else { return nil }
    self.verb = verb
    self.type = type
    self.id = id
    seen = request["replaces"].object ?? JSONObject()
  }

  /// Whether the action has yet to have its effect. It is refused if the record has changed unseen.
  ///
  /// An ordinary edit checks what it replaces by itself.
  func isStillToDo(isOwn: Bool, of installation: Installation, in state: State)
    throws -> Bool
  {
    guard let stored = state.table(type).row(id)?.json else {
      // Another machine may have had this addition, from a phone that was paired with it then.
      let wasRemoved = SyncShape.of(type).map { shape in state.ledgerEntry(shape, id).hasTombstone }
      if verb == .remove { return false }
      guard verb == .add, !(wasRemoved ?? false) else {
        throw Refusal(.notFound, "It has been removed meanwhile.")
      }
      return true
    }
    if isOwn, !isAsLeft(by: installation, in: state) { throw Refusal.changedSince }
    let isAsSeen = seen.allSatisfy { member, value in
      stored[member] == value || (stored[member].isEmpty && value.isEmpty)
    }
    if verb == .remove, !isAsSeen { throw Refusal.changedSince }
    return verb != .add
  }

  /// Whether that installation has added it, and nobody else has changed it.
  func isAsLeft(by installation: Installation, in state: State) -> Bool {
    let digest = digest(in: state)
    return installation.ownRecords.rows.contains { key, left in key == id && left == digest }
  }

  func noted(asOwnOf old: Installation, in state: State) -> Installation {
    var installation = old
    let others = old.ownRecords.rows.filter { key, _ in key != id }
    installation.ownRecords.rows = Array(others.suffix(Limit.outboxActions))
    if let digest = digest(in: state) { installation.ownRecords.rows.append((id, digest)) }
    return installation
  }

  private func digest(in state: State) -> String? {
    state.table(type).row(id)?.json.description.digest
  }
}
