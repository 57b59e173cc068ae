// A late action may have been applied before another machine's news of the same hours arrived. If
// that news would have changed its verdict, what it did is taken back, and it is queued again.
extension Transaction {
  /// Two machines that each have a phone could otherwise keep taking back what the other replays.
  /// Past this, their fasts stay, as a conflict.
  private static let replayLimit: Int = 3

  mutating func replayMisappliedActions() {
    let applied = state.lateActions.ordered(by: LateAction.byTime).filter { action in
      action.fate == .applied && action.replays < Self.replayLimit
    }
    for start in applied where start.deed == .start && isMisapplied(start: start) {
      discardRunInLedger(start.ownRun)
      for action in state.lateActions where action.fate == .applied && action.run == start.ownRun {
        replay(action)
      }
    }
    for action in applied where action.deed == .finish {
      guard let finish = state.lateActions[action.key], finish.fate == .applied else { continue }
      replayIfMisapplied(finish: finish)
    }
  }

  /// Whether the run that it made meets another fast, and is still only what late actions made it.
  private func isMisapplied(start: LateAction) -> Bool {
    let run = start.ownRun
    let entry = state.ledgerEntry(.history, run)
    guard start.run == run, entry.wasStartedLate else { return false }
    if entry.isRunning || entry.isUnfinished {
      let hasOtherRunning = state.fast.isActive && state.fast.run != run
      return hasOtherRunning || hasOpenOverlap(run)
    }
    if let record = state.history[run] {
      // A store that had not joined yet may have read the same tap, and changed its fast.
      let isEndedLate = state.lateActions.contains { $0.run == run && $0.at == record.end }
      return isEndedLate && record.altered == nil && record.note == nil && hasOpenOverlap(run)
    }
    // Another machine took it for a part of the fast that it finished.
    return entry.span?.stage == .cancelled && state.finishedFast(covering: start.at) != nil
  }

  private mutating func replayIfMisapplied(finish: LateAction) {
    guard let run = finish.run, let record = state.history[run] else { return }
    if record.end < finish.at {
      // That fast had been finished before, so this was meant for the next, if there is one.
      if state.verdict(on: finish, at: now).changesSomething { replay(finish) }
      return
    }
    // Another machine had started the same fast, or the next one, by then.
    guard record.end == finish.at, record.altered == nil, hasOpenOverlap(run), state.fast.isActive,
      let start = state.fast.start, start < finish.at,
      start >= record.start - RunningFast.sameFastWindow
    else { return }
    reopenRunInLedger(run)
    replay(finish)
  }

  private func hasOpenOverlap(_ run: String) -> Bool {
    state.sync.conflicts > 0 && state.openOverlaps.contains { $0.earlier == run || $0.later == run }
  }

  private mutating func replay(_ applied: LateAction) {
    var action = applied
    action.fate = .waiting
    action.run = nil
    action.replays += 1
    put(action)
  }
}
