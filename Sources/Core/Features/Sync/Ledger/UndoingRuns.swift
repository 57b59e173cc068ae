// An undo takes back this machine's start or finish of a run, and never another machine's.
extension Transaction {
  mutating func spareOthersRuns(from reversion: inout Reversion) {
    let net = reversion.netEdits
    for edit in net where edit.type == GoalTimer.self {
      let before: GoalTimer? = edit.before?.record()
      let after: GoalTimer? = edit.after?.record()
      if let before, before.isFast, yieldToOthersFinish(of: before, in: net, &reversion) {
        reversion.leave([edit])
        continue
      }
      var spared: String?
      if let before, before.isActive, hasEndedElsewhere(before, net, reversion) {
        spared = before.run
      }
      if let after, after.isActive, after.run != before?.run, keepStartedRun(after, reversion) {
        spared = after.run
      }
      guard let spared, let timer = before ?? after else { continue }
      // The run that the step ended cannot go on again, so it keeps its record too.
      let keptRuns = [spared, before?.isActive == true ? before?.run : nil]
      reversion.leave([edit] + net.filter { $0.type == Fast.self && keptRuns.contains($0.key) })
      reversion.remarks.append(
        "\(timer.subject) stays as it is, since another machine has had a hand in that run.")
    }
  }

  /// If another machine has finished the fast too, takes back only this one's end and note.
  private mutating func yieldToOthersFinish(
    of timer: GoalTimer, in net: [Edit], _ reversion: inout Reversion
  ) -> Bool {
    guard timer.isActive, !reversion.isOf(.syncMerged), let run = timer.run,
      let made = net.writtenRecord(ofRun: run), let shown = state.history[run]
    else { return false }
    let entry = state.ledgerEntry(.history, run)
    let isOwn = { [ownStamp] (write: SyncedRecord.Write) in
      write.stamp.isFromSameMachine(as: ownStamp)
    }
    let spans = entry.record.writes(to: SyncField.span)
    // Of two finishes the earlier is shown, so this machine's may stand unseen behind the other.
    let hasOwnFinish = spans.contains { isOwn($0) && RunSpan($0.value).end == made.end }
    guard shown.end == made.end || hasOwnFinish else { return false }
    let othersSpans = spans.filter { !isOwn($0) }
    guard othersSpans.contains(where: { $0.stamp.isOfEdit && RunSpan($0.value).stage == .finished })
    else { return false }

    // What it puts back yields to that finish, and stands if that is being undone as well.
    changeRunAndShow(run) { writer in
      let changed = [SyncField.span] + (made.note == timer.note ? [] : [SyncField.note])
      for field in changed {
        writer.removeWrites { $0.field == field && (isOwn($0) || $0.stamp.isCombined) }
        guard let value = timer.runFields[field] else { continue }
        writer.add(.init(field: field, stamp: writer.yieldingStamp(for: field), value: value))
      }
    }
    reversion.leave(net.filter { $0.type == Fast.self && $0.key == run })
    reversion.remarks.append("Another machine has finished that fast too, and its end stands.")
    return true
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
    return record.end != net.writtenRecord(ofRun: run)?.end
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
