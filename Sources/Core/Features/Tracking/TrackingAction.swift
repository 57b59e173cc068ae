/// What can be done with the stopwatch, besides what can be done with any timer.
enum TrackingAction: ClientAction {
  case start(ActivityChanges, at: Moment?)
  /// Starts on what a past run was spent on, which is the latest unless one is named.
  case resume(RecordReference?, at: Moment?)
  case update(ActivityChanges, start: Moment?, run: String?)
  /// Answers what to keep of a sleep, which is the latest unless one is named.
  case keep(Sleep.Answer, sleep: String?)

  var isUndoable: Bool { true }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    let state = transaction.state
    // The history record of a run that the action has ended or shortened.
    var record: Fast?
    switch self {
    case .start(let changes, let time):
      let activity = try changes.applied(to: Activity(), in: state)
      try state.checkThatTodoIsOpen(activity.todo)
      record = try transaction.startStopwatch(on: activity, at: time)

    case .resume(let reference, let time):
      if reference == nil, let running = state.stopwatch {
        throw Refusal(.alreadyRunning, "The stopwatch is still on \(running.activity.title).")
      }
      guard reference != nil || state.lastTrackedRun != nil else {
        throw Refusal(.notFound, "No time has been tracked yet.").suggesting(.startTracking)
      }
      let past = try state.pastRun(reference ?? RecordReference("last"))
      record = try transaction.startStopwatch(on: past.activity, at: time)

    case .update(let changes, let start, let run):
      if let run { try state.check(run, isOn: GoalTimer.track) }
      try transaction.updateStopwatch(changes, start: start)

    case .keep(let answer, let id):
      record = try transaction.settle(state.sleep(withID: id), keeping: answer)
      transaction.raise(.trackKeep)
    }
    let timer = try transaction.state.timer(named: GoalTimer.track)
    return ActionResult(timer: timer, record: record)
  }
}

extension Transaction {
  fileprivate mutating func updateStopwatch(_ changes: ActivityChanges, start: Moment?) throws {
    var stopwatch = try state.runningStopwatch()
    let activity = try changes.applied(to: stopwatch.activity, in: state)
    if activity.todo != stopwatch.todo { try state.checkThatTodoIsOpen(activity.todo) }
    stopwatch.activity = activity
    put(stopwatch)
    try createTags(activity.tags)
    guard let start else { return raise(.adjust, timer: GoalTimer.track) }
    try adjust(GoalTimer.track, TimerAction.Adjustment(start: start))
  }
}
