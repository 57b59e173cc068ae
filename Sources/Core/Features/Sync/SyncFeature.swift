/// One store on several machines, through encrypted files in a folder or on a WebDAV server.
///
/// `Merge/` has the pure merge and the files' contents, `Ledger/` ties that to the state's records,
/// `Conflicts/` is what the user may have to settle, and `Link/` is how the work with a target goes.
enum SyncFeature: StoreFeature {
  static let kinds: [any Record.Type] = [
    SyncStatus.self, SyncLink.self, Machine.self, LedgerEntry.self, UnsentChange.self,
  ]
  static var actions: [Definition] { SyncDefinitions.all }
  static var queries: [Query] { [SyncQuestion.query, ConflictsQuestion.query, code] }
  static var settings: [Setting] { SyncPreferences.settings }
  static let ownEvents: [OwnEvent] = [OwnEvent(.syncMerged, about: SyncStatus.self)]
  static let phrases: KeyValuePairs<String, String> = [
    "sync.setup": "began to set up sync",
    "sync.join": "began to join a sync",
    "sync.now": "began to sync",
    "sync.keep": "settled a conflict",
    "sync.rekey": "began to move sync to a new key",
    "sync.leave": "left the sync",
    "sync.merged": "merged changes from another machine",
    "sync.round": "synced",
    "sync.failed": "could not sync",
    "sync.step": "prepared to sync",
  ]

  private static let code: Query = Query(
    "sync.code", summary: "The `code` with which another machine joins. It is a secret."
  ) { _ in .syncCode }

  /// A round that the last launch had begun may or may not have reached the target.
  static func repair(in transaction: inout Transaction) {
    guard var link = transaction.state.link(.active) else { return }
    link.drawWriter(with: &transaction.stamp)
    link.next = max(link.next, exchange(&link.running, with: .none))
    link.beginNextJob()
    transaction.put(link)
    transaction.catchUpWithTarget()
    // This release may be able to read what the last one could not.
    transaction.show(Array(transaction.state.ledger.ordered(by: LedgerEntry.waiting)))
  }

  /// The new settings may have mended what made rounds fail.
  static func preferencesDidChange(in transaction: inout Transaction) {
    transaction.wantRound(.now)
  }

  static func didResume(afterSeconds secondsAsleep: Int, in transaction: inout Transaction) {
    transaction.catchUpWithTarget()
  }

  static func didRevert(_ reversion: inout Reversion, in transaction: inout Transaction) {
    guard transaction.state.link(.active) == nil else {
      return transaction.spareOthersTexts(from: &reversion)
    }
    // The step was a wipe if it left the sync.
    let statuses = reversion.step.edits.changes(of: SyncStatus.self)
    if statuses.contains(where: { $0.after?.status == .unset }) {
      reversion.remarks.append("Sync stays off until \"ctl sync join\".")
    }
  }

  static func respond(in transaction: inout Transaction) {
    guard transaction.state.link(.active) != nil, !transaction.isMerge else { return }
    for case (nil, let returned?) in transaction.edits.changes(of: Item.self) {
      transaction.restoreHiddenAnnotations(ofTodo: returned.id)
    }
  }

  /// Leaving comes before anything is recorded, so a wipe erases no other machine.
  static func didWipe(in transaction: inout Transaction) {
    transaction.leaveSync()
  }

  static func didPurge(in transaction: inout Transaction) {
    guard var link = transaction.state.link(.active) else { return }
    link.purges += 1
    transaction.put(link)
    transaction.eraseHiddenContent()
    transaction.wantRound(.now)
  }

  static func keepBooks(in transaction: inout Transaction) {
    guard !transaction.state.syncLinks.isEmpty || transaction.state.sync.status != .unset else {
      return
    }
    if transaction.state.link(.active) != nil {
      if !transaction.isMerge { recordLocalChanges(in: &transaction) }
      if transaction.hasNewUnsentChanges { transaction.wantRound(.soon) }
    }
    transaction.put(SyncStatus(in: transaction.state))
  }

  private static func recordLocalChanges(in transaction: inout Transaction) {
    transaction.recordChanges()
    transaction.acceptImportedOverlaps()
    // Any change here can end a conflict. A reversion can begin one, and so can a fast that begins
    // to run: neither a start under a wrong clock nor "Take it back" is refused for an overlap.
    let mayHaveBegunOne = transaction.reversion != nil || transaction.hasSetFastRunning
    let mayHaveChanged = mayHaveBegunOne || transaction.state.sync.conflicts > 0
    if mayHaveChanged, transaction.hasNewUnsentChanges { transaction.recountConflicts() }
  }
}

extension Transaction {
  fileprivate var isMerge: Bool { events.contains { $0.name == .syncMerged } }

  fileprivate var hasSetFastRunning: Bool {
    guard let (before, after) = fastChange else { return false }
    let wasRunning = before.isActive && before.run == after.run
    return after.isActive && !wasRunning
  }

  fileprivate var hasNewUnsentChanges: Bool {
    edits.contains { $0.type == UnsentChange.self && $0.after != nil }
  }

  fileprivate mutating func wantRound(_ demand: SyncLink.Demand) {
    guard preferences.sync.isAutomatic, var link = state.link(.active), demand > link.next else {
      return
    }
    link.want(demand)
    put(link)
  }

  /// The fast may have ended elsewhere meanwhile, which makes its overdue alerts untrue.
  fileprivate mutating func catchUpWithTarget() {
    guard preferences.sync.isAutomatic, state.link(.active) != nil else { return }
    wantRound(.now)
    holdFastAlerts(for: .sync)
  }
}

extension Event.Name {
  static let syncSetup: Self = Self(rawValue: "sync.setup")
  static let syncJoin: Self = Self(rawValue: "sync.join")
  static let syncKeep: Self = Self(rawValue: "sync.keep")
  static let syncRekey: Self = Self(rawValue: "sync.rekey")
  static let syncLeave: Self = Self(rawValue: "sync.leave")
  static let syncMerged: Self = Self(rawValue: "sync.merged")
}
