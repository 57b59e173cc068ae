/// What can be done with a pomodoro cycle.
enum PomodoroAction: ClientAction {
  /// Begins a cycle, or the next round of the one that is going on.
  case start(label: Update<String>, todo: RecordReference?)
  /// Changes the label, also of the round that is running.
  case setLabel(String?)
  case pause
  case resume
  /// Goes on to the next phase.
  case skip
  case stop

  var isUndoable: Bool { true }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    // The history record of a phase that the action cut short.
    var record: Fast?
    // That of the stopwatch, if the round is on another to-do.
    var stopped: Fast?
    switch self {
    case .start(let label, let todo):
      var activity = label.isGiven ? Activity(note: label.value) : nil
      if let todo {
        activity = Activity(workingOn: try transaction.state.find(Item.self, todo))
        stopped = try transaction.turnToTodo(activity?.todo)
      }
      record = try transaction.startPomodoro(on: activity)
      transaction.raise(.pomodoroStart)

    case .setLabel(let label):
      try transaction.relabelPomodoro(label)
      transaction.raise(.pomodoroLabel)

    case .pause:
      try transaction.pause(transaction.state.pomodoroTimer().name)

    case .resume:
      try transaction.resume(transaction.state.pomodoroTimer().name)

    case .skip:
      record = try transaction.skipPomodoroPhase()
      transaction.raise(.pomodoroSkip)

    case .stop:
      let cycle = try transaction.state.currentPomodoro()
      record = try transaction.stopPomodoro(cycle)
      transaction.raise(.pomodoroStop)
      return ActionResult(cycle, in: transaction.state, record: record)
    }
    let cycle = try transaction.state.currentPomodoro()
    var result = ActionResult(cycle, in: transaction.state, record: record)
    if let stopped { result.extras.append(("stopped", stopped)) }
    return result
  }
}

extension ActionResult {
  fileprivate init(_ cycle: Pomodoro, in state: State, record: Fast?) {
    self.init(PomodoroStatus(of: cycle, in: state))
    if let record { extras.append(("record", record)) }
  }
}

/// What a cycle does as time passes, besides following its timers.
enum PomodoroAlert: DaemonAction {
  /// The next round has waited so long that a later one begins a new cycle.
  case lapse

  private static let longestWait: Int = 2 * Length.hour

  var command: Command { Command("pomodoro.lapse") }

  func reduce(in transaction: inout Transaction) {
    guard let cycle = transaction.state.pomodoro, cycle.phase == .ready else { return }
    transaction.remove(cycle)
  }

  static func alarms(in state: State) -> [Alarm] {
    guard let cycle = state.pomodoro, cycle.phase == .ready else { return [] }
    return [Alarm(at: cycle.since + longestWait, action: lapse)]
  }
}
