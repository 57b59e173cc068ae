extension Transaction {
  /// Raises `pomodoro.phase` if this change has left the cycle in another phase or round.
  ///
  /// It goes by the record and not by the action, so that no way of ending a cycle is missed.
  mutating func raisePhaseEvent() {
    guard let firstChange = edits.changes(of: Pomodoro.self).first else { return }
    let before = firstChange.before
    let after = state.pomodoro
    guard before?.phase != after?.phase || before?.run != after?.run else { return }

    var details = Event.details(timer: after?.timerName)
    details["phase"] = after?.phase.json ?? "stopped"
    raise(.pomodoroPhase, details: details)
  }
}

extension EventDefinition.Member {
  static let phase = Self("phase", "`work`, `break`, `longBreak`, `ready` or `stopped`")
  static let phaseTimer = Self("timer", "the name of that phase's timer, if it has one")
}
