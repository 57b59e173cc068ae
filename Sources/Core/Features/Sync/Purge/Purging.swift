// A purge takes out of the ledger all that no record shows. It does so by writes, so the other
// machines' ledgers follow, and the next round replaces the target's files.
extension Transaction {
  mutating func purgeSync() {
    removeAll(MergeNote.self)
    retireKeyKeptFromWipe()
    guard var link = state.ledgerLink else { return }
    link.purges += 1
    put(link)

    for hidden in state.hiddenTexts {
      discard(hidden)
    }
    for entry in state.ledger {
      guard let shape = SyncShape.of(key: entry.key) else { continue }
      if entry.isDeleted {
        change(entry, as: shape) { $0.eraseContent() }
      } else if entry.record.writes.contains(where: \.isOfDisplacedValue) {
        change(entry, as: shape) { $0.removeWrites(where: \.isOfDisplacedValue) }
      }
    }
  }
}

extension State {
  func describePurgeOfSync(to report: inout PurgeReport) {
    for link in syncLinks where link.stage != .active && link.hasTarget {
      guard [.left, .stray, .retired].contains(link.stage) else { continue }
      let sentence =
        "The files in \(link.target), which this machine has left, and the machines there."
      if !report.left.contains(sentence) { report.left.append(sentence) }
    }
    if ledgerLink != nil {
      report.left.append(
        "The id of each removed record, and when it was changed, which sync needs.")
    }
    guard let link = link(.active) else { return }
    if link.purges > link.purgesInTarget {
      report.awaits("The files in \(link.target)", obstacle: link.obstacleToRound)
    }
    let others = records(Machine.self).filter { $0.id != link.machine }.map(shownName)
    if !others.isEmpty {
      report.left.append("The log and backups on \(others.listed("and")). Purge there too.")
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
      ?? "they go with the next \"ctl sync now\"."
  }
}

extension SyncedRecord.Write {
  fileprivate var isOfDisplacedValue: Bool {
    SyncField.field(rivalledBy: field) != nil || field == SyncField.withdrawnEnd
  }
}

extension FieldWriter {
  /// Leaves only what says that the record is gone, and the claims that may yet bring it back.
  fileprivate mutating func eraseContent() {
    // A machine on 2.0.0 that has a withdrawn record would obey `deleted`.
    if !entry.hasTombstone { set(SyncField.erased, to: true) }
    var kept = [SyncField.deleted, SyncField.erased]
    if entry.removals.isEmpty { kept.append(SyncField.claim) }
    removeWrites { !kept.contains($0.field) }
  }
}
