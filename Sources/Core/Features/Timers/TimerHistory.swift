// A timer and the history must agree: a finished timer shows its record, and a run that has a
// record is finished. The rules keep that so. Undo and imports write both sides separately, and
// call these afterwards.
extension GoalTimer {
  /// The timer as it has to be, given the history.
  func reconciled(with state: State) -> GoalTimer {
    var timer = self
    timer.record = nil
    guard phase != .idle, let run else {
      timer.run = nil
      return timer
    }
    if let record = state.history[run], record.timer.isSame(as: name) {
      timer.finish(with: record)
      return timer
    }
    return isActive ? timer : idled(defaultGoal: state.preferences.timers.goal)
  }

  /// Ends the run, of which `record` is the history record.
  mutating func finish(with record: Fast) {
    phase = .finished
    pausedAt = nil
    activity = Activity()
    run = record.id
    self.record = record.id
    show(record)
  }
}

extension Transaction {
  /// Makes a timer agree with the history, if there is a timer of that name.
  mutating func reconcileTimer(_ name: String) {
    guard let timer = state.timers[name] else { return }
    put(timer.reconciled(with: state))
  }
}
