/// One store on several machines, through encrypted files in a folder or on a WebDAV server.
///
/// `Merge/` has the pure merge and the files' contents, `Ledger/` ties that to the state's records,
/// `Mending/` puts right what a merge leaves, `Conflicts/` is what the user may have to settle,
/// `Log/` is what merges did, and `Link/` is how the work with a target goes.
///
/// One principle is behind every rule: an action overrides only what its author had seen. Whatever
/// else it would displace is kept, or becomes a conflict.
enum SyncFeature: StoreFeature {
  static let kinds: [any Record.Type] = [
    SyncStatus.self, SyncLink.self, Machine.self, LedgerRow.self, UnsentChanges.self,
    MergeNote.self,
  ]
  static var actions: [Definition] { SyncDefinitions.all }
  static var queries: [Query] {
    [SyncQuestion.query, ConflictsQuestion.query, MergesQuestion.query, code]
  }
  static var settings: [Setting] { SyncPreferences.settings }
  static let phrases: KeyValuePairs<String, String> = [
    "sync.setup": "began to set up sync",
    "sync.join": "began to join a sync",
    "sync.now": "began to sync",
    "sync.keep": "settled a conflict",
    "sync.undo": "took back a merge",
    "sync.found": "found a key from an earlier sync",
    "sync.rekey": "began to move sync to a new key",
    "sync.leave": "left the sync",
    "sync.merged": "merged changes from another machine",
    "sync.round": "synced",
    "sync.failed": "could not sync",
    "sync.step": "prepared to sync",
  ]

  private static let code: Query = Query(
    "sync.code", summary: "The `code` with which another machine joins. It is a secret.",
    answer: JoinCode.self
  ) { _ in .secret(.joinCode) }

  static func repair(in transaction: inout Transaction) {
    guard var link = transaction.state.ledgerLink else { return }
    link.drawWriter(with: &transaction.stamp)
    // A round that the last launch had begun may or may not have reached the target.
    link.next = max(link.next, exchange(&link.running, with: .none))
    if transaction.noteDetachedRows() { link.needsRepair = true }
    link.beginNextJob()
    transaction.put(link)
    transaction.catchUpWithTarget()

    let firstEdit = transaction.edits.count
    if transaction.claimRecordsOfRelease2() {
      transaction.setAsideForgottenFasts()
      transaction.mendAndShow(transaction.entriesChanged(since: firstEdit).filter(\.isDeleted))
      transaction.showFast()
      transaction.recountConflicts()
    }
    transaction.adoptNewShapes()
    // This release may be able to read what the last one could not.
    transaction.show(transaction.state.ledger.ordered(by: LedgerRow.waiting))
  }

  /// The new settings may have mended what made rounds fail.
  static func preferencesDidChange(in transaction: inout Transaction) {
    transaction.wantRound(.now)
  }

  static func didResume(afterSeconds secondsAsleep: Int, in transaction: inout Transaction) {
    transaction.catchUpWithTarget()
  }

  static func willRevert(_ reversion: inout Reversion, in transaction: inout Transaction) {
    guard transaction.state.ledgerLink != nil else { return }
    guard reversion.direction == .redo, transaction.state.isWipe(reversion.step) else {
      return transaction.spareOthersWork(from: &reversion)
    }
    if transaction.state.link(.active) != nil {
      reversion.remarks.append("This machine has left the sync, so no other is wiped.")
    }
    transaction.endSync()
  }

  static func didRevert(_ reversion: inout Reversion, in transaction: inout Transaction) {
    // The step was a wipe if it left the sync.
    let statuses = reversion.step.edits.changes(of: SyncStatus.self)
    if transaction.state.link(.active) == nil,
      statuses.contains(where: { $0.after?.status == .unset })
    {
      reversion.remarks.append(
        "Sync stays off until this machine joins again.")
      reversion.hints.append(.rejoin)
    }
  }

  static func respond(in transaction: inout Transaction) throws {
    guard transaction.state.ledgerLink != nil, !transaction.isMerge, !transaction.isWipe else {
      return
    }
    for edit in transaction.additions {
      if transaction.reversion != nil { try transaction.restoreHiddenValues(ofReturned: edit) }
      if transaction.isImport { transaction.completeWaitingEntry(withImported: edit) }
      if edit.type == Item.self { transaction.restoreHiddenAnnotations(ofTodo: edit.key) }
    }
    if transaction.reversion != nil { transaction.restoreHiddenValuesOfFast() }
    transaction.showRemainingFast()
  }

  /// Leaving comes before anything is recorded, so a wipe erases no other machine.
  static func didWipe(in transaction: inout Transaction) {
    transaction.endSync()
  }

  static func didPurge(in transaction: inout Transaction) {
    transaction.purgeSync()
    transaction.wantRound(.now)
  }

  static func describePurge(in state: State, to report: inout PurgeReport) {
    state.describePurgeOfSync(to: &report)
  }

  static func keepBooks(in transaction: inout Transaction) {
    defer { transaction.shortenLedgerRows() }
    guard !transaction.state.syncLinks.isEmpty || transaction.state.sync.status != .unset else {
      return
    }
    if transaction.state.ledgerLink != nil {
      if !transaction.isMerge { recordLocalChanges(in: &transaction) }
      if transaction.hasNewUnsentChanges() { transaction.wantRound(.soon) }
      transaction.extendAwaitedRoundForLateActions()
    }
    transaction.put(SyncStatus(in: transaction.state))
  }

  private static func recordLocalChanges(in transaction: inout Transaction) {
    transaction.recordChanges()
    transaction.acceptImportedOverlaps()
    // Any change here can end a conflict. A reversion can begin one, and so can a fast that begins
    // to run: neither a start under a wrong clock nor "Take it back" is refused for an overlap.
    let mayHaveBegunOne = transaction.reversion != nil || transaction.hasSetFastRunning
    let hidesSomething = transaction.state.ledger.count(in: LedgerRow.inConflict) > 0
    let mayHaveChanged = mayHaveBegunOne || hidesSomething || transaction.state.sync.conflicts > 0
    if mayHaveChanged, transaction.hasNewUnsentChanges() { transaction.recountConflicts() }
  }
}

extension Transaction {
  var isMerge: Bool { hasRaised(.syncMerged) }

  /// The edits of the user's records that were not there before this change.
  fileprivate var additions: [Edit] {
    let addedOrRemoved = edits.filter { edit in edit.before == nil || edit.after == nil }
    return addedOrRemoved.net.filter { edit in edit.before == nil && edit.type.nature.isUsers }
  }

  /// When the timer's run ends here, the ledger may have another that goes on.
  fileprivate mutating func showRemainingFast() {
    guard let (before, after) = fastChange, before.runFields != after.runFields else { return }
    let ownRuns = [before.run, after.run]
    guard state.runningFasts.contains(where: { !ownRuns.contains($0.fast.id) }) else { return }
    recordChanges()
    setAsideForgottenFasts()
    showFast()
    recountConflicts()
  }

  fileprivate var hasSetFastRunning: Bool {
    guard let (before, after) = fastChange else { return false }
    let wasRunning = before.isActive && before.run == after.run
    return after.isActive && !wasRunning
  }

  func hasNewUnsentChanges(since firstEdit: Int = 0) -> Bool {
    edits[firstEdit...].contains { $0.type == UnsentChanges.self && $0.before == nil }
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
  static let syncUndo: Self = Self(rawValue: "sync.undo")
  static let syncRekey: Self = Self(rawValue: "sync.rekey")
  static let syncLeave: Self = Self(rawValue: "sync.leave")
  static let syncMerged: Self = Self(rawValue: "sync.merged")
}

extension Hint {
  /// After a wipe.
  static let rejoin = Hint.query("sync", "says how to join with the key that was kept")
}

extension SyncFeature {
  static let events = [
    EventDefinition(.syncSetup, when: "setting up begins"),
    EventDefinition(.syncJoin, when: "joining begins"),
    EventDefinition(
      .syncMerged, when: "a round has changed records here, or found a conflict",
      about: SyncStatus.self),
    EventDefinition(
      .syncKeep, when: "a conflict is settled",
      carrying: .init("id", "of the record, if that changed")),
    EventDefinition(.syncUndo, when: "a merge is taken back"),
    EventDefinition(.syncRekey, when: "the move to a new key begins"),
    EventDefinition(.syncLeave, when: "this machine leaves the sync"),
  ]
}
