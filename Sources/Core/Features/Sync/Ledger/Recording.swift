// From the state to the ledger: whatever changes a record here, be it an action, an undo or an
// import, is recorded as writes to the fields that it changed.
extension Transaction {
  /// The time now, and the name under which this machine writes.
  var ownStamp: WriteStamp {
    WriteStamp(time: stamp.milliseconds, writer: state.ledgerLink?.writer ?? "")
  }

  var shortRecorder: ShortRecorder {
    ShortRecorder(at: ownStamp, yields: isTakingBack || isImport)
  }

  /// Records what this transaction has changed.
  mutating func recordChanges() {
    var runs: Set<String> = []
    var tags: Set<ExactText> = []
    var recorder = shortRecorder
    // Such an undo leaves the values that it displaces as a conflict.
    let mayRecordShort = !(reversion?.reopensConflict ?? false)
    for edit in edits.filter({ $0.type.nature.isUsers }).net {
      let shape = SyncShape.of(edit.type)
      let isRun = edit.type == Fast.self
      if mayRecordShort, !isRun, let shape, recorder.record(edit, as: shape, in: &self) { continue }

      tags.formUnion(edit.tagNames)
      guard let shape else { continue }
      if edit.after == nil { keepNumber(of: edit.before) }
      if isRun {
        runs.insert(edit.key)
      } else {
        record(edit.after, as: shape, key: edit.key)
      }
    }
    recorder.finish(in: &self)
    tags.formUnion(recorder.tagNames)

    // A tag that was removed elsewhere stays for as long as it is in use. Now it stays for good.
    for name in tags.map(\.text) {
      if let tag = state.tags[name] { record(tag.row, as: .tags, key: name) }
    }

    if let (before, after) = fastChange {
      runs.formUnion(runsAffected(byChangeFrom: before, to: after))
      // A new goal in config.ini raises no event. It is a setting, and stays on this machine.
      if before.chosenGoal != after.chosenGoal, !events.isEmpty { recordLastingGoal() }
    }
    if let edit = firstEdit(ofTimer: GoalTimer.track) {
      recordStopwatch(replacing: edit.before?.record())
    }
    for run in runs.sorted() {
      recordRun(run)
    }
  }

  /// Records how a record stands now. `nil` means that it is gone.
  mutating func record(_ row: (any Row)?, as shape: SyncShape, key: String) {
    let entry = state.ledgerEntry(shape, key)
    guard let row else { return recordRemoval(of: entry, as: shape) }
    record(shape.fields(of: row.json), in: entry, as: shape, changed: row.version.changed)
  }

  mutating func recordLastingGoal() {
    let entry = state.ledgerEntry(.timers, GoalTimer.fast)
    change(entry, as: .timers, yields: isTakingBack) { [goal = state.fast.chosenGoal] writer in
      writer.set(LedgerEntry.lastingGoalField, to: goal.json)
    }
  }

  /// Makes a change to the ledger on this machine's behalf.
  mutating func change(
    _ entry: LedgerEntry, as shape: SyncShape, yields: Bool = false,
    _ body: (inout FieldWriter) -> Void
  ) {
    var writer = FieldWriter(entry, as: shape, at: ownStamp)
    writer.yields = yields
    body(&writer)
    commit(writer.change, to: entry)
  }

  /// Notes the number of a record that leaves the state, which it has again if it returns.
  mutating func keepNumber(of row: (any Row)?) {
    guard let row, row.type.isNumbered,
      var entry = state.ledger[row.address.text]
    else { return }
    entry.formerNumber = row.json["number"].int
    put(entry)
  }

  /// Whether this brings records from a file or a cloud copy, whose values may be outdated.
  var isImport: Bool { hasRaised(.import) || hasRaised(.cloudRestored) }

  /// Records the fields of a record that is there, with this machine's claim to it.
  mutating func record(
    _ fields: JSONObject, in old: LedgerEntry, as shape: SyncShape, changed: Instant?
  ) {
    // A removed record that is imported again may have been edited on another machine meanwhile.
    let keepsDisplaced =
      old.isDeleted ? !old.editsUnseenByRemoval.isEmpty : reversion?.reopensConflict ?? false
    change(old, as: shape, yields: isTakingBack || isImport) { writer in
      guard !old.record.isEmpty else {
        writer.writeFirstVersion(fields, changed: changed)
        return writer.claim(.held)
      }
      writer.update(to: fields, keepsDisplaced: keepsDisplaced)
      if old.isDeleted {
        writer.claimReturningRecord()
      } else if writer.hasEdited, !writer.yields {
        writer.claim(.edited)
      }
    }
    noteAsShown(old)
    if shape.type == Tag.self, old.record.isEmpty { renewNameOfTag(at: old.key) }
  }

  /// An import has added a record of which only later changes have arrived. It is that record's
  /// first version, and must not override those changes, which its user has never seen.
  mutating func completeWaitingEntry(withImported edit: Edit) {
    guard let shape = SyncShape.of(edit.type), let row = state.table(edit.type).row(edit.key) else {
      return
    }
    let entry = state.ledgerEntry(shape, edit.key)
    guard entry.isWaiting, !entry.isDeleted else { return }
    let firstEdit = edits.count
    change(entry, as: shape) { writer in
      writer.writeFirstVersion(shape.fields(of: row.json), changed: row.version.changed)
      writer.claim(.held)
    }
    mendAndShow(entriesChanged(since: firstEdit))
  }

  /// Records that a record is gone: by a tombstone, or by withdrawing this machine's claim.
  mutating func recordRemoval(of old: LedgerEntry, as shape: SyncShape) {
    guard !old.record.isEmpty, !old.isDeleted else { return }
    let withdraws = reversion?.withdrawsClaims == true && !old.isClaimed(byOtherThan: ownStamp)
    // The import had brought the record back from a conflict, which stays.
    let keepsConflict = withdraws && !old.rivals.isEmpty
    // A machine on 2.0.0 may have imported the same, and would obey a tombstone. One that has
    // withdrawn its own claim may redo that.
    let hadOtherClaims = old.record.writes(to: SyncField.claim).contains { claim in
      !claim.stamp.isFromSameMachine(as: ownStamp)
    }
    if withdraws, !keepsConflict, reversion?.isOfImport == true || hadOtherClaims {
      withdrawClaim(to: old, as: shape)
    } else {
      var removal: FieldWriter.Removal = withdraws ? .undone : .removed
      let reopensConflict = reversion?.reopensConflict == true && shape.type != Tag.self
      if keepsConflict || reopensConflict { removal = .setAside }
      change(old, as: shape) { $0.delete(removal) }
    }
    noteAsShown(old)
  }

  mutating func withdrawClaim(to entry: LedgerEntry, as shape: SyncShape) {
    change(entry, as: shape) { [rev = nextRev] writer in writer.claim(.withdrawn(rev: rev)) }
  }

  private mutating func noteAsShown(_ old: LedgerEntry) {
    guard old.isWaiting, var entry = state.ledger[old.key] else { return }
    entry.isWaiting = false
    put(entry)
  }
}

extension LedgerEntry {
  static let lastingGoalField: String = SyncField.member("chosenGoal")
}

extension Edit {
  /// The tags that its record had or has.
  var tagNames: [ExactText] {
    guard let tagged = Catalog.taggedTypes.first(where: { $0 == type }) else { return [] }
    return (tagged.tags(of: before) + tagged.tags(of: after)).map(ExactText.init)
  }
}
