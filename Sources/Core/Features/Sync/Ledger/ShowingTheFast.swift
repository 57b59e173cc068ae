// The fast's timer does not travel. Its runs do, and the timer is derived from them.
extension Transaction {
  /// Makes the timer show the running fast, or else the finished one that has not been put away.
  ///
  /// It raises no event: friends and hooks were told where it happened.
  mutating func showFast() {
    let entries = state.ledger.ordered(by: LedgerRow.onTimer)
    let running = state.runningFasts.shown
    let finished = entries.compactMap { state.history[$0.recordKey] }.filter(\.isFast)
    let lastFinished = finished.max { first, second in
      (first.end, first.id) < (second.end, second.id)
    }

    let old = state.fast
    var timer = old.idled(defaultGoal: preferences.timers.goal)
    if let running {
      timer.show(running: running)
      // The alarm finds out anew that the goal is reached, and tells of it only if that is news.
      timer.goalReached = old.goalReached && old.run == timer.run && timer.remaining(at: now) == 0
    } else if let lastFinished {
      timer.finish(with: lastFinished)
    }
    if timer.run == old.run {
      timer.sharingStatus = old.sharingStatus
      timer.sharingError = old.sharingError
    }
    put(timer)
  }

  mutating func showLastingGoal() {
    var timer = state.fast
    timer.chosenGoal = state.syncedLastingGoal
    put(timer.phase == .idle ? timer.idled(defaultGoal: preferences.timers.goal) : timer)
  }
}

extension State {
  /// The goal that was last chosen on any machine. One that no timer could have counts as none.
  var syncedLastingGoal: Int? {
    let goal = ledgerEntry(.timers, GoalTimer.fast).value(of: LedgerEntry.lastingGoalField)
    return goal.int.flatMap { try? Length.checked(Double($0)) }
  }
}

extension LedgerEntry {
  /// The run as a record that has lasted no time yet, if it has no end and is valid.
  var openFast: Fast? {
    guard isRunning || isUnfinished else { return nil }
    let members = SyncShape.history.members(from: standingWrites)
    let ending: JSON = [
      "id": recordKey.json, "end": members["start"], "endOffset": members["startOffset"],
    ]
    return try? Fast(json: members.merging(ending))
  }
}

extension GoalTimer {
  fileprivate mutating func show(running fast: Fast) {
    phase = .running
    run = fast.id
    start = fast.start
    startOffset = fast.startOffset
    note = fast.note
    goal = fast.goal ?? TimerPreferences.standardGoal
  }
}
