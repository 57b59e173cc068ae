// A purge takes out of the ledger all that no record shows. It does so by writes, so the other
// machines' ledgers follow, and the next round replaces the target's files.
extension Transaction {
  mutating func purgeSync() {
    removeAll(MergeNote.self)
    retireKeyKeptFromWipe()
    guard var link = state.ledgerLink else { return }
    link.purges += 1
    put(link)
    defer { forgetNamesInQueue() }

    for hidden in state.hiddenTexts {
      discard(hidden)
    }
    changeEachEntry { writer in
      if writer.entry.isDeleted { writer.eraseContent() } else { writer.eraseDisplacedValues() }
    }
    changeEachEntry { $0.hideEndOfRemovedFast() }
    // A machine on 2.0.0 would not know from the masks what has been removed.
    guard state.machinesOnRelease2.isEmpty else { return }
    eraseTombstonesOfTags()
    changeEachEntry { writer in
      writer.dropRemovedElementsFromOrder()
      writer.maskDigests()
    }
  }

  /// Each row is shortened at once, since a large store's would not fit in memory whole.
  private mutating func changeEachEntry(_ body: (inout FieldWriter) -> Void) {
    let clock = ownStamp
    var bodies = SharedBodies()
    var changedKeys: [String] = []
    // The writes that a short row leaves out are no past.
    for row in state.ledger.rows where row.written.hasPast {
      guard let shape = SyncShape.of(key: row.key) else { continue }
      var entry = row.entry
      var writer = FieldWriter(entry, as: shape, at: clock)
      body(&writer)
      let change = writer.change
      guard !change.isEmpty else { continue }
      entry.record = entry.record.merged(with: change)
      put(bodies.sharing(LedgerRow(entry, referringTo: row.referent)))
      changedKeys.append(row.key)
    }
    queue([UnsentChanges.Group(keys: changedKeys)])
  }
}

extension LedgerEntry {
  /// Most entries have only what their record shows, so a purge passes over them.
  fileprivate var hasPast: Bool {
    isDeleted || !record.replacements.isEmpty || record.writes.contains(where: \.isOfDisplacedValue)
      || record.writesByField.count < record.writes.count
  }
}

extension State {
  fileprivate var machinesOnRelease2: [Machine] {
    records(Machine.self).filter { $0.needsUpgrade && $0.id != ledgerLink?.machine }
  }

  func describePurgeOfSync(to report: inout PurgeReport) {
    for link in syncLinks where link.hasTarget {
      guard [.left, .stray, .retired].contains(link.stage) else { continue }
      let sentence =
        "The files in \(link.target), which this machine has left, and the machines there."
      if !report.left.contains(sentence) { report.left.append(sentence) }
    }
    if ledgerLink != nil {
      report.left.append(
        "The id of each removed record, and when it was made and changed, which sync needs.")
    }
    guard let link = link(.active) else { return }
    if link.purges > link.purgesInTarget {
      report.awaits("The files in \(link.target)", obstacle: link.obstacleToRound)
      if link.obstacleToRound != nil { report.hints.append(.action("sync.now", "runs a round")) }
    }
    let others = records(Machine.self).filter { $0.id != link.machine }.map(shownName)
    if !others.isEmpty {
      report.left.append("The log and backups on \(others.listed("and")). Purge there too.")
    }
    if !machinesOnRelease2.isEmpty {
      let names = machinesOnRelease2.map(shownName).listed("and")
      report.left.append(
        "The digests of removed tags and texts, which Vigil 2.0.0 needs. Upgrade \(names) first.")
    }
    let foreign = link.files.count { $0.fault == .otherKey }
    if foreign > 0 {
      report.left.append("\(foreign.counted("file")) in \(link.target) under another key.")
    }
    report.left.append("Sync files in a trash, in old versions or in backups of \(link.target).")
  }
}

extension SyncLink {
  fileprivate var obstacleToRound: String? {
    guard running == .none, next < .now else { return nil }
    return problem.map { "\($0) The next round that works erases them." }
      ?? "they go with the next round."
  }
}

extension SyncedRecord.Write {
  fileprivate var isOfDisplacedValue: Bool {
    SyncField.field(rivalledBy: field) != nil || field == SyncField.withdrawnEnd
  }
}

extension FieldWriter {
  /// Also takes away the values that lost to a later one from another machine.
  fileprivate mutating func eraseDisplacedValues() {
    removeWrites(where: \.isOfDisplacedValue)
    // A run's spans stay, since its times are combined from them.
    for shown in entry.standingWrites
    where shape.shows(shown.field) && shown.field != SyncField.span {
      removeWrites { $0.field == shown.field && $0.stamp < shown.stamp && $0.value != shown.value }
    }
  }

  /// Leaves only what says that the record is gone, and the claims that may yet bring it back.
  fileprivate mutating func eraseContent() {
    // A machine on 2.0.0 that has a withdrawn record would obey `deleted`.
    if !entry.hasTombstone { set(SyncField.erased, to: true) }
    var kept = [SyncField.deleted, SyncField.erased]
    if entry.removals.isEmpty { kept.append(SyncField.claim) }
    removeWrites { !kept.contains($0.field) }
  }

  /// The first version of a fast with a note is stamped with the fast's end, unless it was altered.
  /// So a removed fast's first versions are replaced up to now, which tells nothing.
  fileprivate mutating func hideEndOfRemovedFast() {
    guard shape.type == Fast.self, entry.isDeleted else { return }
    let alterations = entry.record.replacedStamps(of: SyncField.altered).map(\.time)
    for replacement in entry.record.replacements where !replacement.isMasked {
      let stamp = replacement.stamp
      guard stamp.isOfFirstVersion, stamp.time > 0, !alterations.contains(stamp.time) else {
        continue
      }
      replace(WriteStamp(time: clock.time, writer: stamp.writer), in: replacement.field)
    }
  }
}
