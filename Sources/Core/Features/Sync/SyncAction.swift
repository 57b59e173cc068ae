/// What clients can ask of sync. Most only begin the work, which an effect then does.
enum SyncAction: ClientAction {
  case setUp(SyncTarget)
  /// The daemon has stored the group's key under this name.
  case join(SyncTarget, key: String)
  case rekey
  case runRound
  case leave
  case settle(conflict: String, keeping: SyncConflict.Choice, end: Moment?)
  /// The daemon has found the merge's edits in its log.
  case undoMerge(Step)

  var isUndoable: Bool {
    switch self {
    case .settle(_, let choice, _): choice != .current && choice != .both
    case .undoMerge: true
    case .setUp, .join, .rekey, .runRound, .leave: false
    }
  }

  /// A join begins with a backup.
  var mayBeLarge: Bool {
    switch self {
    case .join, .settle, .undoMerge: true
    case .setUp, .rekey, .runRound, .leave: false
    }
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
      let active = try transaction.state.activeLink()
      // What the others have written under the old key is fetched first, if it can be.
      transaction.askForRound(of: active)
      transaction.beginTrial(
        SyncLink(key: transaction.stamp.nextID(), target: active.target, purpose: .rekey))
      transaction.raise(.syncRekey)

    case .runRound:
      // It raises no event, so a round that finds nothing new makes no revision.
      transaction.askForRound(of: try transaction.state.activeLink())

    case .leave:
      transaction.leaveSync()
      transaction.retireKeyKeptFromWipe()
      transaction.raise(.syncLeave)

    case .settle(let id, let choice, let end):
      _ = try transaction.state.activeLink()
      let record = try transaction.settleConflict(id, keeping: choice, end: end)
      transaction.raise(.syncKeep, id: record?.key)
      return ActionResult(
        [
          "kind": record?.type.kind.json ?? .null, "record": record?.json ?? .null,
          "version": choice.json,
        ] as JSON)

    case .undoMerge(let step):
      return try transaction.undoMerge(step)
    }
    return ActionResult(SyncStatus(in: transaction.state))
  }
}

extension Operation {
  /// Whether it begins a join, before which the daemon makes a backup.
  package var isJoin: Bool {
    guard case .perform(SyncAction.join) = self else { return false }
    return true
  }
}

extension Refusal {
  package static let noSync = Refusal(.notConfigured, "Sync is not set up.").suggesting(
    .action("sync.setup", "begins on the first machine"),
    .action("sync.join", "follows on the others"))
}

extension State {
  package func activeLink() throws -> SyncLink {
    guard let link = link(.active) else { throw Refusal.noSync }
    return link
  }
}

extension Transaction {
  /// The key goes. The records stay, and so does the ledger, which goes on recording their changes.
  mutating func leaveSync() {
    if let active = state.link(.active) {
      var left = SyncLink(key: stamp.nextID(), target: active.target, purpose: active.purpose)
      left.stage = .left
      left.machine = active.machine
      left.writer = active.writer
      left.purges = active.purges - active.purgesInTarget
      put(left)
      retireLinks(.active, .stray)
    }
    retireLinks(.trial)
    forgetRefusal()
    releaseFastAlerts(heldFor: .sync)
  }

  /// Leaves, and forgets all that sync knew, so that what is removed from now on reaches nobody.
  ///
  /// The key stays. It may be the only copy of the join code, and the wipe may yet be undone.
  mutating func endSync() {
    let active = state.link(.active)
    leaveSync()
    retireLinks(.left)
    eraseLedger()
    removeAll(MergeNote.self)
    guard let active else { return }
    var kept = SyncLink(key: active.key, target: active.target, purpose: .join)
    kept.stage = .stray
    put(kept)
  }

  mutating func retireKeyKeptFromWipe() {
    for link in state.syncLinks where link.stage == .stray && link.hasTarget {
      retire(link)
    }
  }

  mutating func retireLinks(_ stages: SyncLink.Stage...) {
    if stages.contains(.active) {
      for machine in state.records(Machine.self) {
        remove(machine)
      }
    }
    for link in state.syncLinks where stages.contains(link.stage) {
      if link.stage == .left { remove(link) } else { retire(link) }
    }
  }

  private mutating func retire(_ old: SyncLink) {
    var link = old
    link.stage = .retired
    link.jobNumber += 1
    put(link)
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

/// The names of the keys that a launch has found in the data folder.
///
/// A store that was restored from a backup, or begun anew, may not know of one. That key may be the
/// only copy of the join code, so it stays until this machine joins or leaves a sync.
package struct FoundKeys: DaemonAction {
  private let names: [String]

  package init(_ names: [String]) {
    self.names = names
  }

  package var command: Command { Command("sync.found") }

  package func reduce(in transaction: inout Transaction) {
    for link in transaction.state.syncLinks where link.stage == .stray && !names.contains(link.key)
    {
      transaction.remove(link)
    }
    for name in names where Identifier.isWellFormed(name) {
      guard transaction.state.syncLinks[name] == nil else { continue }
      var stray = SyncLink(key: name, target: SyncLink.blank.target, purpose: .join)
      stray.stage = .stray
      transaction.put(stray)
    }
    // The store is from before a rekey. With auto = no, no round would find that out.
    if var active = transaction.state.link(.active), !names.contains(active.key) {
      active.problem = SyncProblem("Its key is no longer on this machine.", needsUser: true)
      active.failingSince = active.failingSince ?? transaction.now
      transaction.put(active)
    }
  }
}
