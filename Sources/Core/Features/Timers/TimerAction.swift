/// What can be done with a timer. Each case begins with the timer's name.
enum TimerAction: ClientAction {
  case start(String, StartOptions)
  case finish(String, Ending, offersUndo: Bool)
  case save(String, Ending)
  case reset(String)
  case adjust(String, Adjustment)
  case setGoal(String, Int)
  case toggle(String, goal: Int?, offersUndo: Bool)
  case pause(String)
  case resume(String)
  case remove(String)
  /// The "One more hour" button.
  case snooze(String)
  /// The "Take it back" button.
  case reopen(String)

  /// How a timer is to start. What is not given comes from the timer or the configuration.
  struct StartOptions {
    var goal: Int?
    /// Whether `goal` becomes the lasting goal, or is for this run only.
    var keepsGoal: Bool = true
    var at: Moment?
    var overrun: Bool?
    var countsSuspend: Bool?
    /// The run's id, if it is not to be a new one.
    var run: String?
    var activity = Activity()
  }

  /// What is to be different about a run.
  struct Adjustment {
    var start: Moment?
    var goal: Int?
    var keepsGoal: Bool = true
  }

  /// When a run ended, if not now, and a note for its history record.
  struct Ending {
    var at: Moment?
    var note: String?
  }

  var isUndoable: Bool {
    if case .snooze = self { return false }
    return true
  }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    // The history record that the action made or corrected.
    var record: Fast?
    switch self {
    case .start(let name, let options):
      try transaction.start(name, options)

    case .finish(let name, let ending, let offersUndo):
      record = try transaction.finish(name, ending)
      if offersUndo { try transaction.offerToReopen(name) }

    case .save(let name, let ending):
      record = try transaction.save(name, ending)

    case .reset(let name):
      let before = try transaction.state.timer(named: name)
      try transaction.reset(name)
      return ActionResult(timer: try transaction.state.timer(named: name)).noting(before)

    case .adjust(let name, let adjustment):
      try transaction.adjust(name, adjustment)

    case .setGoal(let name, let goal):
      try transaction.setLastingGoal(name, to: goal)

    case .toggle(let name, let goal, let offersUndo):
      let before = transaction.state.timers[name]
      let action: TimerAction =
        switch before?.phase {
        case .running: .finish(name, Ending(), offersUndo: offersUndo)
        case .paused: .resume(name)
        case .idle, .finished, nil: .start(name, StartOptions(goal: goal))
        }
      return try action.reduce(in: &transaction).noting(before)

    case .pause(let name):
      try transaction.pause(name)

    case .resume(let name):
      try transaction.resume(name)

    case .remove(let name):
      return ActionResult(timer: try transaction.removeTimer(name))

    case .snooze(let name):
      try transaction.snooze(name)

    case .reopen(let name):
      try transaction.reopen(name)
    }
    let timer = try transaction.state.timer(named: timerName)
    var result = ActionResult(timer: timer, record: record)
    // A timer does not know where it ended.
    if record == nil, let shown = transaction.state.record(shownBy: timer) {
      result.extras.append(("endOffset", shown.endOffset))
    }
    return result
  }

  var timerName: String {
    switch self {
    case .start(let name, _), .finish(let name, _, _), .save(let name, _), .reset(let name),
      .adjust(let name, _), .setGoal(let name, _), .toggle(let name, _, _), .pause(let name),
      .resume(let name),
      .remove(let name), .snooze(let name), .reopen(let name):
      name
    }
  }
}

extension ActionResult {
  /// A timer's JSON has no name, so the reply carries that beside the result.
  init(timer: GoalTimer, record: Fast? = nil) {
    self.init(timer)
    if let record { extras.append(("record", record)) }
    extras.append(("timer", timer.name))
  }

  /// Adds the timer as it was before, for an action whose result does not tell what it did.
  fileprivate func noting(_ before: GoalTimer?) -> ActionResult {
    var result = self
    if let before { result.extras.append(("before", before)) }
    return result
  }
}

extension GoalTimer {
  /// Reads the timer in the reply to an action on it.
  package init(reply: JSON) throws {
    try self.init(key: String(json: reply["timer"]), json: reply["result"])
  }
}

extension ActionReply {
  /// The timer that the action was about.
  var timer: GoalTimer {
    get throws { try GoalTimer(reply: members) }
  }
}
