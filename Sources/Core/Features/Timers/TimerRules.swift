// The life of a timer:
//
//     idle ──start──▶ running ──finish──▶ finished ──save or reset──▶ idle
//                      │   ▲
//                pause ▼   │ resume
//                      paused
//
// Each rule raises its own event, so that every way of asking for it does.
extension Transaction {
  mutating func start(_ name: String, _ options: TimerAction.StartOptions) throws {
    var timer = try timerToStart(name, options).idled(defaultGoal: preferences.timers.goal)
    let start = try pastTime(options.at, called: "start")
    if timer.isFast, options.at != nil {
      try state.refuseOverlapWithHistory(.onwards(from: start.instant))
    }

    if let goal = options.goal {
      timer.goal = goal
      if options.keepsGoal { timer.chosenGoal = goal }
    } else if timer.isFast {
      timer.goal = state.usualGoal(forStartAt: start.local)
    }
    timer.phase = .running
    timer.run = options.run ?? stamp.nextID()
    timer.start = start.instant
    timer.startOffset = start.offset
    if let overrun = options.overrun, !timer.isFast { timer.overrun = overrun }
    if let countsSuspend = options.countsSuspend { timer.skipsSuspend = !countsSuspend }
    timer.activity = options.activity
    put(timer)
    try createTags(timer.tags)
    raise(.start, timer: name)
  }

  /// Ends a run, and returns its new history record.
  @discardableResult
  mutating func finish(_ name: String, _ ending: TimerAction.Ending) throws -> Fast {
    var timer = try state.timer(named: name)
    guard timer.isActive, let start = timer.start, let run = timer.run else {
      throw state.nothingToFinish(on: timer)
    }
    let time = try pastTime(ending.at, called: "end")
    // After the clock has stepped back, the timer must still be able to finish.
    let end = ending.at == nil ? max(time.instant, start) : time.instant

    var paused = timer.paused
    if let pausedAt = timer.pausedAt { paused += max(0, end - pausedAt) }
    // Two imported timers can claim one run, and a record is never overwritten.
    let id = state.history[run] == nil ? run : stamp.nextID()
    var record = Fast(
      id: id, timer: name, start: start, end: end, goal: timer.hasGoal ? timer.goal : nil,
      startOffset: timer.startOffset, endOffset: time.offset,
      paused: min(paused, max(0, end - start)))
    record.activity = timer.activity
    record.note = ending.note?.trimmed.nonEmpty ?? timer.note
    do {
      try record.validate()
    } catch let refusal as Refusal where end < start {
      throw refusal.suggesting(timer.hint("adjust", "corrects the start, if that is wrong"))
    }
    record = try insert(record)

    timer.finish(with: record)
    put(timer)
    raise(.finish, timer: name)
    return record
  }

  /// Keeps the run, if there is one, and returns the timer to idle. It returns the run's record.
  mutating func save(_ name: String, _ ending: TimerAction.Ending) throws -> Fast? {
    let timer = try state.timer(named: name)
    var record: Fast?
    if timer.isActive {
      record = try finish(name, ending)
    } else if let finished = state.record(shownBy: timer) {
      let note = ActivityChanges(note: Update(ifGiven: ending.note))
      record = try correct(finished, Correction(end: ending.at, activity: note))
    } else if ending.at != nil || ending.note != nil {
      throw timer.notRunning
    }
    try makeIdle(name)
    raise(.save, timer: name)
    return record
  }

  mutating func reset(_ name: String) throws {
    try makeIdle(name)
    raise(.reset, timer: name)
  }

  /// Corrects a timer's start or goal.
  mutating func adjust(_ name: String, _ adjustment: TimerAction.Adjustment) throws {
    let start = adjustment.start
    let goal = adjustment.goal
    guard start != nil || goal != nil else {
      throw Refusal.invalid("adjust needs a start or a goal.")
    }
    if goal != nil, try !state.timer(named: name).hasGoal {
      throw Refusal.invalid("The stopwatch has no goal. To move its start, give a time.")
    }
    // A finished timer shows its record, so correcting the record corrects both.
    if let record = state.record(shownBy: try state.timer(named: name)) {
      try correct(record, Correction(start: start, goal: Update(ifGiven: goal)))
    }

    var timer = try state.timer(named: name)
    if let start, timer.phase != .finished {
      try moveStart(of: &timer, to: start)
    }
    if let goal {
      // An idle timer has no run that the goal could be for.
      guard adjustment.keepsGoal || timer.phase != .idle else { throw timer.notRunning }
      timer.goal = goal
      if adjustment.keepsGoal { timer.chosenGoal = goal }
    }
    if timer.isActive, timer.remaining(at: now) > 0 { timer.goalReached = false }
    put(timer)
    raise(.adjust, timer: name)
    try renewGoalAlert(name)
  }

  mutating func pause(_ name: String) throws {
    var timer = try timerOtherThanFast(name, toBe: "paused")
    guard timer.phase == .running else { throw timer.notRunning }
    // A record does not say when its pauses were, which a timesheet has to know.
    guard timer.hasGoal else {
      throw Refusal.invalid("The stopwatch is not paused, but stopped and started again.")
        .suggesting(timer.hint("finish", "stops it"), .continueTracking)
    }
    timer.phase = .paused
    timer.pausedAt = now
    put(timer)
    raise(.pause, timer: name)
  }

  mutating func resume(_ name: String) throws {
    var timer = try timerOtherThanFast(name, toBe: "paused")
    guard timer.phase != .running else {
      throw Refusal(.alreadyRunning, "\(name.quoted) is already running.")
    }
    guard let pausedAt = timer.pausedAt else { throw timer.notRunning }
    let pauseLength = max(0, now - pausedAt)
    timer.paused += pauseLength
    timer.pausedAt = nil
    timer.phase = .running
    put(timer)
    raise(.resume, timer: name)
  }

  /// Takes back a finish, as long as nothing has been started since.
  mutating func reopen(_ name: String) throws {
    var timer = try state.timer(named: name)
    guard let record = state.record(shownBy: timer) else { throw timer.notRunning }
    remove(record)
    timer.phase = .running
    timer.end = nil
    timer.record = nil
    timer.activity = record.activity
    put(timer)
    raise(.undo)
  }

  /// Removes a timer and returns it. Its history stays.
  mutating func removeTimer(_ name: String) throws -> GoalTimer {
    let timer = try timerOtherThanFast(name, toBe: "removed")
    remove(timer)
    raise(.timerRemove, timer: name)
    return timer
  }

  mutating func makeIdle(_ name: String) throws {
    let timer = try state.timer(named: name)
    guard state.timers[name] != nil else { return }
    put(timer.idled(defaultGoal: preferences.timers.goal))
  }

  /// The fast as it was before this transaction and as it is now, if anything has written to it.
  var fastChange: (before: GoalTimer, after: GoalTimer)? {
    guard let first = firstEdit(ofTimer: GoalTimer.fast) else { return nil }
    return (first.before?.record() ?? .blank, state.fast)
  }

  func firstEdit(ofTimer name: String) -> Edit? {
    edits.first { edit in edit.type == GoalTimer.self && edit.key == name }
  }

  /// The timer as it is before the start, or a new one.
  private func timerToStart(
    _ name: String, _ options: TimerAction.StartOptions
  ) throws -> GoalTimer {
    guard let timer = state.timers[name] else {
      if name == GoalTimer.track { return .idleStopwatch }
      // A new name needs a goal, so that a typo does not quietly make a timer.
      if let goal = options.goal { return GoalTimer(name: name, goal: goal) }
      let suggestion = state.timers.map(\.name).suggestion(for: name)
      throw Refusal.invalid(
        "There is no timer \(name.quoted), and a new one needs a goal.\(suggestion)"
      ).suggesting(.newTimer(name, goal: "5m"))
    }
    guard !timer.isActive else { throw timer.alreadyStarted(wording) }
    let runsOn = options.overrun ?? true
    let countsSuspend = options.countsSuspend ?? true
    if timer.isFast, !runsOn || !countsSuspend {
      throw Refusal.invalid("The fast always runs on past its goal and counts through suspend.")
    }
    return timer
  }

  private func moveStart(of timer: inout GoalTimer, to moment: Moment) throws {
    guard let oldStart = timer.start else { throw timer.notRunning }
    let start = try pastTime(moment, called: "start")
    if timer.isFast {
      try state.refuseOverlapWithHistory(
        .onwards(from: start.instant), movedFrom: .onwards(from: oldStart))
      // A fast that took its day's goal takes that of the day which it is moved to.
      let oldDaysGoal = state.usualGoal(forStartAt: LocalTime(oldStart, offset: timer.startOffset))
      if timer.goal == oldDaysGoal { timer.goal = state.usualGoal(forStartAt: start.local) }
    }
    timer.start = start.instant
    timer.startOffset = start.offset
  }

  private func timerOtherThanFast(_ name: String, toBe participle: String) throws -> GoalTimer {
    guard name != GoalTimer.fast else {
      throw Refusal.invalid("The fast cannot be \(participle). Only other timers can.")
    }
    return try state.timer(named: name)
  }
}
