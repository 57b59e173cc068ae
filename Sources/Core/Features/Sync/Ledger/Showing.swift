// From the ledger to the state: a merge adds to the ledger, and then makes the state show it.
//
// What is shown follows from the ledger alone, so machines that know the same show the same. Only
// the records' numbers are each machine's own.
extension Transaction {
  /// Merges what other machines have written.
  mutating func merge(_ incoming: Replica) {
    let goalBefore = state.syncedLastingGoal
    let firstEdit = edits.count
    claimForRelease2(in: incoming)
    addToLedger(incoming)
    mendAndShow(entriesChanged(since: firstEdit))
    showStopwatch()
    if state.syncedLastingGoal != goalBefore { showLastingGoal() }
  }

  /// The ledger's entries that the edits from this position on have changed, as they are now.
  func entriesChanged(since firstEdit: Int) -> [LedgerEntry] {
    let ledgerEdits = edits[firstEdit...].filter { $0.type == LedgerRow.self }
    return ledgerEdits.net.compactMap { $0.after?.record(as: LedgerRow.self)?.entry }
  }

  private mutating func addToLedger(_ incoming: Replica) {
    // Another machine's purge comes first, since it says which tags' entries are void.
    if let purge = incoming[ErasedTags.key], addToLedger(purge, at: ErasedTags.key) {
      dropErasedTags()
    }
    let erasedTags = state.erasedTags
    for (key, record) in incoming.sorted {
      addToLedger(erasedTags.remainder(of: record, at: key), at: key)
    }
    unqueue(whatIsIn: incoming)
  }

  /// Says whether it was news.
  @discardableResult
  private mutating func addToLedger(_ record: SyncedRecord, at key: String) -> Bool {
    var entry = state.ledger[key] ?? LedgerEntry(key: key)
    let merged = entry.record.merged(with: record)
    guard merged != entry.record else { return false }
    entry.record = merged
    put(entry)
    return true
  }

  /// Makes the state show these entries.
  mutating func show(_ entries: [LedgerEntry]) {
    guard !entries.isEmpty else { return }
    let firstEdit = edits.count
    var arrivals: [any Row] = []
    for entry in entries {
      guard let shape = SyncShape.of(key: entry.key), shape.type != GoalTimer.self else { continue }
      if let row = show(entry, as: shape) { arrivals.append(row) }
    }
    for type in Catalog.vigil.numberedTypes {
      addWithNumbers(arrivals, of: type)
    }

    let changes = Array(edits[firstEdit...])
    showTags(after: changes, entries: entries)
    for run in changes.changes(of: Fast.self).compactMap({ $0.before ?? $0.after })
    where !run.isFast {
      reconcileTimer(run.timer)
    }
    showFast()
  }

  /// Changes or removes the entry's record. One that is new, and needs a number, is returned.
  private mutating func show(_ entry: LedgerEntry, as shape: SyncShape) -> (any Row)? {
    let stored = state.table(shape.type).row(entry.recordKey)
    // One that cannot be shown yet is noted as waiting, and its record stays as it is.
    let row = entry.isRecord ? try? shape.row(at: entry.key, from: entry.standingWrites) : nil
    let lacksRow = row == nil && !entry.isTagWithoutName && !entry.isOfKindNowKnown
    let isInvalid = entry.isRecord ? lacksRow : entry.isRunning && entry.openFast == nil
    if isInvalid != entry.isWaiting {
      var noted = entry
      noted.isWaiting = isInvalid
      put(noted)
    }

    guard entry.isRecord else {
      keepNumber(of: stored)
      // A tag's entry does not have its name as its key. `showTags` removes those.
      if let stored, shape.type != Tag.self { write(shape.type, stored.key, nil) }
      return nil
    }
    guard let row else { return nil }
    guard let type = shape.type as? any Numbered.Type else {
      write(shape.type, row.key, row)
      return nil
    }
    guard let stored else { return row }
    replace(stored, with: row, of: type)
    return nil
  }

  // MARK: Tags

  /// A tag is there while the ledger has it, or while a record uses it.
  private mutating func showTags(after changes: [Edit], entries: [LedgerEntry]) {
    let named = Set(changes.flatMap(\.tagNames))
    let hasRemovedTag = entries.contains { entry in
      entry.isTagWithoutName || (entry.isDeleted && SyncShape.of(key: entry.key)?.type == Tag.self)
    }
    let candidates = hasRemovedTag ? named.union(state.tags.map { ExactText($0.name) }) : named
    showUnlistedTags(among: candidates)
  }

  /// Of the tags that the ledger does not have, keeps only those that a record uses.
  mutating func showUnlistedTags(among candidates: Set<ExactText>) {
    let unlisted = candidates.filter { name in
      let entry = state.ledgerEntry(.tags, name.text)
      return entry.isTagWithoutName || entry.isDeleted || entry.isWaiting
    }
    guard !unlisted.isEmpty else { return }

    let inUse = state.tagNamesInUse
    for name in unlisted {
      // The name is a valid one, since a record or a tag had it.
      write(Tag.self, name.text, inUse.contains(name) ? try? Tag(name.text).row : nil)
    }
  }
}
