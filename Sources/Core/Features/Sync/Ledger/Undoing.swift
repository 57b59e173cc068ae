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
    if reversion.direction == .redo { renewClaims(withdrawnAt: reversion.step.rev) }
    spareOthersRuns(from: &reversion)

    let net = reversion.edits.net
    let reopened = net.changes(of: GoalTimer.self).compactMap(\.before).filter(\.isActive)
    var claimed: [Edit] = []
    var changed: [Edit] = []
    var removed: [Edit] = []
    for edit in net where !reopened.contains(where: { $0.run == edit.key }) {
      guard let shape = SyncShape.of(edit.type) else { continue }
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
      case (.some, nil, nil):
        if isRemovedByOthers(entry), !reversion.isOf(.syncMerged) { removed.append(edit) }
      default:
        break
      }
    }
    reversion.leave(claimed + changed + removed)
    reversion.remark(onLeaving: current(claimed), because: "since another machine has it too")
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
  private mutating func withdrawSharedClaim(
    to entry: LedgerEntry, as shape: SyncShape, _ reversion: Reversion
  ) -> Bool {
    guard reversion.withdrawsClaims, entry.isClaimed(byOtherThan: ownStamp) else { return false }
    withdrawClaim(to: entry, as: shape)
    return true
  }

  /// An undo that left a record as it was has no edit for it, so its redo finds it by the claim.
  private mutating func renewClaims(withdrawnAt rev: Int) {
    for entry in state.ledger where !entry.isDeleted {
      let isOfThatUndo = entry.record.writes(to: SyncField.claim).contains { write in
        write.stamp.isFromSameMachine(as: ownStamp) && Claim(write.value) == .withdrawn(rev: rev)
      }
      guard isOfThatUndo, let shape = SyncShape.of(key: entry.key) else { continue }
      change(entry, as: shape) { $0.claim(.held) }
    }
  }

  private func isRemovedByOthers(_ entry: LedgerEntry) -> Bool {
    let removals = entry.removals
    return !removals.isEmpty && !removals.contains { $0.stamp.isFromSameMachine(as: ownStamp) }
  }

  private func current(_ edits: [Edit]) -> [any Row] {
    edits.compactMap { edit in state.table(edit.type).row(edit.key) }
  }

  /// Reopening a repeating to-do whose next one stays would give its series two that are open.
  private func spareSeriesThatWentOn(from reversion: inout Reversion) {
    let net = reversion.edits.net.filter { $0.type == Item.self }
    let leaving = Set(net.filter { $0.before == nil }.map(\.key))
    let completions = net.filter { edit in
      guard let old: Item = edit.before?.record(), let new: Item = edit.after?.record(),
        new.next != nil, new.next != old.next, !reversion.isOf(.syncMerged)
      else { return false }
      return state.openOccurrences(ofSeries: [new.seriesID]).contains { !leaving.contains($0.id) }
    }
    reversion.leave(completions)
    reversion.remark(
      onLeaving: current(completions), because: "since its series has gone on on another machine")
  }

  // MARK: Runs

  private mutating func spareOthersRuns(from reversion: inout Reversion) {
    let net = reversion.edits.net
    for edit in net where edit.type == GoalTimer.self {
      let before: GoalTimer? = edit.before?.record()
      let after: GoalTimer? = edit.after?.record()
      var spared: String?
      if let before, before.isActive, hasEndedElsewhere(before, net, reversion) {
        spared = before.run
      }
      if let after, after.isActive, after.run != before?.run, keepStartedRun(after, reversion) {
        spared = after.run
      }
      guard let spared, let timer = before ?? after else { continue }
      reversion.leave([edit] + net.filter { $0.type == Fast.self && $0.key == spared })
      reversion.remarks.append(
        "\(timer.subject) stays as it is, since another machine has had a hand in that run.")
    }
  }

  /// Whether having this run go on again would take back an end that the step did not give it.
  private func hasEndedElsewhere(_ timer: GoalTimer, _ net: [Edit], _ reversion: Reversion) -> Bool
  {
    guard let run = timer.run else { return false }
    let entry = state.ledgerEntry(.history, run)
    guard let record = state.history[run] else {
      guard !reversion.isOf(.syncMerged) else { return false }
      let spans = entry.record.writes(to: SyncField.span)
      let isOwn = spans.contains { $0.stamp.isFromSameMachine(as: ownStamp) }
      return isRemovedByOthers(entry) || (entry.span?.stage == .cancelled && !isOwn)
    }
    guard timer.isFast else { return entry.isClaimed(byOtherThan: ownStamp) }
    let made = net.changes(of: Fast.self).first { $0.after?.id == run }?.after
    return record.end != made?.end
  }

  /// Says whether a run that the step started has to stay. If so, this machine's claim goes.
  private mutating func keepStartedRun(_ timer: GoalTimer, _ reversion: Reversion) -> Bool {
    guard let run = timer.run else { return false }
    let entry = state.ledgerEntry(.history, run)
    if withdrawSharedClaim(to: entry, as: .history, reversion) { return !entry.isDeleted }
    guard timer.isFast else { return false }
    if state.history[run] != nil { return true }
    guard entry.isRunning else { return false }
    if state.fast.run == run { return state.fast.start != timer.start }
    // The timer shows another machine's earlier start, with which this one had become one.
    cancelRun(entry, discardsNote: false)
    return false
  }
}
