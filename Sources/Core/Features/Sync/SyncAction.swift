/// What clients can ask of sync. Most only begin the work, which an effect then does.
enum SyncAction: ClientAction {
  case setUp(SyncTarget)
  /// The daemon has stored the group's key under this name.
  case join(SyncTarget, key: String)
  case rekey
  case runRound
  case leave
  case settle(conflict: String, keeping: SyncConflict.Choice)

  var isUndoable: Bool {
    guard case .settle(_, keeping: .other) = self else { return false }
    return true
  }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    switch self {
    case .setUp(let target):
      transaction.setUpSync(at: target)
      transaction.raise(.syncSetup)

    case .join(let target, let key):
      transaction.beginTrial(SyncLink(key: key, target: target, purpose: .join))
      transaction.raise(.syncJoin)

    case .rekey:
      let target = try transaction.state.activeLink().target
      transaction.beginTrial(
        SyncLink(key: transaction.stamp.nextID(), target: target, purpose: .rekey))
      transaction.raise(.syncRekey)

    case .runRound:
      // It raises no event, so a round that finds nothing new makes no revision.
      transaction.askForRound(of: try transaction.state.activeLink())

    case .leave:
      transaction.leaveSync()
      transaction.raise(.syncLeave)

    case .settle(let id, let choice):
      _ = try transaction.state.activeLink()
      let record = try transaction.settleConflict(id, keeping: choice)
      transaction.raise(.syncKeep, id: record?.key)
      return ActionResult(
        ["kind": record?.type.kind.json ?? .null, "record": record?.json ?? .null] as JSON)
    }
    return ActionResult(SyncStatus(in: transaction.state))
  }
}

/// A request to join. Its code is the group's key, which no reducer, log or hook may see.
package struct SyncJoin: Sendable {
  let target: SyncTarget
  package let code: String
}

extension Refusal {
  package static let noSync: Refusal = Refusal(
    .notConfigured,
    """
    Sync is not set up. Run "ctl sync setup TARGET" on the first machine, \
    and "ctl sync join TARGET" on the others.
    """)
}

extension State {
  package func activeLink() throws -> SyncLink {
    guard let link = link(.active) else { throw Refusal.noSync }
    return link
  }
}

extension Transaction {
  /// The records stay. What only sync knew goes: tombstones, conflicts and the key.
  mutating func leaveSync() {
    retireLinks(.trial)
    retireLinks(.active)
    forgetRefusal()
    eraseLedger()
    releaseFastAlerts(heldFor: .sync)
  }

  mutating func retireLinks(_ stage: SyncLink.Stage) {
    guard var link = state.link(stage) else { return }
    link.stage = .retired
    link.jobNumber += 1
    put(link)
    guard stage == .active else { return }
    for machine in state.records(Machine.self) {
      remove(machine)
    }
  }

  /// Setting up the same target again keeps the key, so that it shuts nobody out by mistake.
  fileprivate mutating func setUpSync(at target: SyncTarget) {
    guard var active = state.link(.active), active.target == target else {
      return beginTrial(SyncLink(key: stamp.nextID(), target: target, purpose: .setup))
    }
    // The user has named the folder, so it is used on whichever disk it now is.
    active.mountPoint = nil
    retireLinks(.trial)
    askForRound(of: active)
  }

  /// A link that works stays until the new one has been found to work too.
  fileprivate mutating func beginTrial(_ new: SyncLink) {
    retireLinks(.trial)
    forgetRefusal()
    var trial = new
    trial.want(.asked)
    put(trial)
  }

  fileprivate mutating func askForRound(of old: SyncLink) {
    forgetRefusal()
    var link = old
    link.want(.asked)
    put(link)
  }

  private mutating func forgetRefusal() {
    if let refused = state.link(.refused) { remove(refused) }
  }
}
