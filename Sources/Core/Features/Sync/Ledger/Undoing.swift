// An undo takes back this machine's step, and nothing that another machine did. The engine sees to
// that for single fields. These rules are for whole records and runs, which the ledger knows of.
extension Reversion {
  /// Whether the records that it removes were only this machine's to take back.
  var withdrawsClaims: Bool {
    direction == .undo && ![.syncKeep, .syncUndo, .syncMerged].contains(where: isOf)
  }

  var isOfImport: Bool { isOf(.import) || isOf(.cloudRestored) }
  /// Whether the step settled a conflict, which is then open again.
  var reopensConflict: Bool { direction == .undo && isOf(.syncKeep) }
  /// Whether the step may have ended a fast that was set aside.
  var givesRunAnEnd: Bool {
    isOf(.syncKeep) || isOf(Event.Name(rawValue: LateAction.Deed.finish.cause))
  }
}

extension Transaction {
  /// Leaves the records that others have claimed, changed or removed since the step.
  mutating func spareOthersWork(from reversion: inout Reversion) {
    if reversion.direction == .redo { renewClaims(withdrawnBy: reversion.step) }
    spareOthersRuns(from: &reversion)

    let net = reversion.netEdits
    let reopened = net.changes(of: GoalTimer.self).compactMap(\.before).filter(\.isActive)
    var claimed: [Edit] = []
    var changed: [Edit] = []
    var removed: [Edit] = []
    var folded: [any Row] = []
    for edit in net where !reopened.contains(where: { $0.run == edit.key }) {
      let addsOrRemoves = edit.before == nil || edit.after == nil
      guard addsOrRemoves, let shape = SyncShape.of(edit.type) else { continue }
      let entry = state.ledgerEntry(shape, edit.key)
      switch (edit.before, edit.after, state.table(edit.type).row(edit.key)) {
      case (nil, let added?, let current?):
        let becomesUnfinished = entry.wasUnfinished && reversion.givesRunAnEnd
        let isClaimed = !becomesUnfinished && withdrawSharedClaim(to: entry, as: shape, reversion)
        if current.differsInContent(from: added) {
          changed.append(edit)
        } else if isClaimed {
          claimed.append(edit)
        }
      case (nil, .some, nil) where reversion.withdrawsClaims:
        if let kept = withdrawFoldedClaim(of: entry) { folded.append(kept.row) }
      case (.some, nil, nil):
        if isRemovedByOthers(entry), !reversion.isOf(.syncMerged) { removed.append(edit) }
      default:
        break
      }
    }
    reversion.leave(claimed + changed + removed)
    reversion.remark(onLeaving: current(claimed) + folded, because: "added on another machine too")
    reversion.remark(onLeaving: current(changed), because: "with a later change")
    reversion.remark(onLeaving: removed.compactMap(\.before), because: "removed on another machine")
    spareSeriesThatWentOn(from: &reversion)
  }

  /// A record that comes back has the values that other machines gave it while it was gone.
  mutating func restoreHiddenValues(ofReturned edit: Edit) throws {
    guard let shape = SyncShape.of(edit.type), let type = edit.type as? any Numbered.Type else {
      return
    }
    renumberIfTaken(edit.key, of: type)
    let entry = state.ledgerEntry(shape, edit.key)
    guard entry.hasTombstone, let returned = state.table(type).row(edit.key) else { return }
    let own = shape.fields(of: returned.json)
    var fields = entry.fields(completedFrom: own, as: shape)
    // Its own text is shown, and another machine's stays a conflict.
    for field in shape.texts.map(SyncField.member) {
      fields[field] = own[field]
    }
    guard let row = try? shape.row(at: entry.key, fields: fields) else { return }
    replace(returned, with: row, of: type)
    try createTags([String]?(json: row.json["tags"]) ?? [])
  }

  /// The same for a fast that runs again after it was cancelled.
  mutating func restoreHiddenValuesOfFast() {
    guard state.fast.isActive, let run = state.fast.run else { return }
    let entry = state.ledgerEntry(.history, run)
    guard entry.span?.stage == .cancelled, let goal = entry.value(of: SyncField.goal).int,
      (try? Length.checked(Double(goal))) != nil
    else { return }
    var timer = state.fast
    timer.goal = goal
    put(timer)
  }

  // MARK: Records

  /// If another machine claims the record too, withdraws this one's claim and returns true.
  mutating func withdrawSharedClaim(
    to entry: LedgerEntry, as shape: SyncShape, _ reversion: Reversion
  ) -> Bool {
    guard reversion.withdrawsClaims, entry.isClaimed(byOtherThan: ownStamp) else { return false }
    withdrawClaim(to: entry, as: shape)
    return true
  }

  /// An undo that left a record as it was has no edit for it, so its redo finds it by the claim.
  /// The record may have gone since, when the last machine withdrew its claim too.
  private mutating func renewClaims(withdrawnBy undo: Step) {
    let edited = Set(undo.edits.map { edit in SyncShape.of(edit.type)?.ledgerKey(for: edit.key) })
    var returning: [String] = []
    for row in state.ledger.rows where !row.written.hasTombstone {
      let isOfThatUndo = row.written.record.writes(to: SyncField.claim).contains { write in
        write.stamp.isFromSameMachine(as: ownStamp)
          && Claim(write.value) == .withdrawn(rev: undo.rev)
      }
      guard isOfThatUndo, let shape = SyncShape.of(key: row.key) else { continue }
      let entry = row.entry
      if entry.isWithdrawn {
        // The redo itself brings back what the undo removed.
        guard !edited.contains(entry.key), entry.span?.hasEnd ?? true else { continue }
        returning.append(entry.key)
      }
      change(entry, as: shape) { $0.claim(.held) }
    }
    mendAndShow(returning.compactMap { state.ledger[$0] })
  }

  /// The step added a fast that has become one with another machine's, and its claim went along.
  private mutating func withdrawFoldedClaim(of duplicate: LedgerEntry) -> Fast? {
    guard let run = duplicate.value(of: SyncField.foldedInto).string, state.history[run] != nil
    else { return nil }
    changeRunAndShow(run) { [rev = nextRev] writer in writer.claim(.withdrawn(rev: rev)) }
    return state.history[run]
  }

  func isRemovedByOthers(_ entry: LedgerEntry) -> Bool {
    let removals = entry.removals
    return !removals.isEmpty && !removals.contains { $0.stamp.isFromSameMachine(as: ownStamp) }
  }

  private func current(_ edits: [Edit]) -> [any Row] {
    edits.compactMap { edit in state.table(edit.type).row(edit.key) }
  }

  /// Reopening a repeating to-do whose next one stays would give its series two that are open.
  private func spareSeriesThatWentOn(from reversion: inout Reversion) {
    let net = reversion.netEdits.of(Item.self)
    let leaving = Set(net.filter { $0.before == nil }.map(\.key))
    let completions = net.filter { edit in
      guard let old: Item = edit.before?.record(), let new: Item = edit.after?.record(),
        new.next != nil, new.next != old.next, !reversion.isOf(.syncMerged)
      else { return false }
      return state.openOccurrences(ofSeries: [new.seriesID]).contains { !leaving.contains($0.id) }
    }
    reversion.leave(completions)
    reversion.remark(
      onLeaving: current(completions), because: "since another machine continued the series")
  }
}
