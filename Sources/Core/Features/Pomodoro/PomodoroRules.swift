// How a cycle goes from phase to phase. Every rule leaves the cycle and its timers in agreement.
extension Transaction {
  /// If a break ended longer ago than this, the machine was asleep or off, and nobody may be there.
  private static let longestDelayOfAutomaticStart: Int = Length.minute

  /// Begins a round. It returns the record of a break that this cuts short.
  ///
  /// With no activity, the round is on what the last one was.
  mutating func startPomodoro(on activity: Activity?) throws -> Fast? {
    guard let cycle = state.pomodoro else {
      try beginRound(1, on: activity ?? Activity())
      return nil
    }
    if cycle.phase == .work, let timer = cycle.activeTimer(in: state) {
      throw Refusal.alreadyWorking(cycle, timer: timer, now: now)
    }
    let record = try finishPhase(of: cycle)
    try beginRound(cycle.nextRound, on: activity ?? cycle.nextActivity(in: state))
    return record
  }

  /// Ends the stopwatch if it is on anything but this to-do, and returns its record.
  mutating func turnToTodo(_ id: String?) throws -> Fast? {
    try state.checkThatTodoIsOpen(id)
    guard let stopwatch = state.stopwatch, stopwatch.todo != id else { return nil }
    return try finish(stopwatch.name, TimerAction.Ending())
  }

  /// With another label, the work is no longer on a to-do.
  mutating func relabelPomodoro(_ label: String?) throws {
    var cycle = try state.currentPomodoro()
    guard label != cycle.label else { return }
    cycle.label = label
    cycle.todo = nil
    put(cycle)
    guard var timer = cycle.activeTimer(in: state) else { return }
    timer.activity = Activity()
    put(timer)
  }

  /// Returns the record of the phase that this cuts short.
  mutating func skipPomodoroPhase() throws -> Fast? {
    let cycle = try state.currentPomodoro()
    let record = try finishPhase(of: cycle)
    if cycle.phase == .work {
      try beginBreak(after: cycle, at: now)
    } else {
      try beginRound(cycle.nextRound, on: cycle.nextActivity(in: state))
    }
    return record
  }

  /// Returns the record of the phase that this cuts short.
  mutating func stopPomodoro(_ cycle: Pomodoro) throws -> Fast? {
    let record = try finishPhase(of: cycle)
    remove(cycle)
    return record
  }

  /// Moves the cycle on if its timer has reached its goal, and ends it if the timer was stopped,
  /// cancelled or started in any other way.
  mutating func followPomodoroTimers() throws {
    guard let cycle = state.pomodoro, !cycle.holds(in: state) else { return }
    guard let record = cycle.run.flatMap({ state.history[$0] }) else { return remove(cycle) }
    label(record, from: cycle)

    let hasJustFinished = events.contains(Event(.finish, timer: cycle.timerName))
    guard hasJustFinished, record.meetsGoal else { return remove(cycle) }
    withdrawGoalAlert(of: record.timer)
    if cycle.phase == .work {
      try beginBreak(after: cycle, at: record.end)
    } else {
      try endBreak(of: cycle, at: record.end)
    }
    announcePomodoro(after: cycle)
  }

  /// Makes the cycle agree with the timers as undo or redo has left them.
  mutating func settlePomodoro(after reversion: Reversion) throws {
    guard let earlier = reversion.restored.changes(of: Pomodoro.self).first?.before else { return }
    let restored = state.pomodoro
    // The step changed only the label of the phase that still goes on.
    if let restored, restored.phase == earlier.phase, restored.run == earlier.run { return }
    let namesItsTimer = reversion.step.edits.contains { edit in
      edit.type == GoalTimer.self && edit.key == earlier.timerName
    }
    // Undo leaves a timer alone that has been started again since the step, and so the cycle too.
    let hasMovedOn = restored?.holds(in: state) == false || namesItsTimer
    if hasMovedOn, earlier.holds(in: state) {
      put(earlier)
    } else if let timer = earlier.activeTimer(in: state) {
      // This phase began by itself, after the one that has been taken back.
      try makeIdle(timer.name)
    }
  }

  // MARK: Phases

  private mutating func beginRound(_ number: Int, on activity: Activity) throws {
    let lengths = preferences.pomodoro
    // The label is the cycle's, and goes into the record at the round's end.
    let filing = Activity(tags: activity.tags, todo: activity.todo)
    let run = try startTimer(
      Pomodoro.workTimer, for: lengths.work, at: now, countsSuspend: false, on: filing)
    // A name's limit counts scalars, and a to-do's text may be longer.
    let label = activity.note.map { String($0.unicodeScalars.prefix(Limit.name)).trimmed }
    let round = number > lengths.rounds ? 1 : number
    put(
      Pomodoro(
        phase: .work, round: round, rounds: lengths.rounds, label: label, todo: activity.todo,
        since: now, run: run)
    )
  }

  private mutating func beginBreak(after work: Pomodoro, at start: Instant) throws {
    var cycle = work
    cycle.phase = work.breakAfterRound
    cycle.since = min(start, now)
    let length = preferences.pomodoro.length(ofBreak: cycle.phase)
    guard length > 0 else { return try endBreak(of: cycle, at: cycle.since) }

    // The user may have started that timer by hand.
    if state.timers[Pomodoro.breakTimer]?.isActive == true {
      try finish(Pomodoro.breakTimer, TimerAction.Ending())
    }
    cycle.run = try startTimer(
      Pomodoro.breakTimer, for: length, at: cycle.since, countsSuspend: true)
    put(cycle)
  }

  private mutating func endBreak(of cycle: Pomodoro, at end: Instant) throws {
    let isOnTime = now - end <= Self.longestDelayOfAutomaticStart
    let isFree = state.timers[Pomodoro.workTimer]?.isActive != true
    if preferences.pomodoro.startsWorkByItself, isOnTime, isFree {
      return try beginRound(cycle.nextRound, on: cycle.nextActivity(in: state))
    }
    put(
      Pomodoro(
        phase: .ready, round: cycle.nextRound, rounds: cycle.rounds, label: cycle.label,
        todo: cycle.todo, since: end)
    )
  }

  // MARK: Timers

  /// Returns the id of the run.
  private mutating func startTimer(
    _ name: String, for length: Int, at start: Instant, countsSuspend: Bool,
    on activity: Activity = Activity()
  ) throws -> String? {
    let options = TimerAction.StartOptions(
      goal: length, keepsGoal: false, at: stamp.zone.moment(start), countsSuspend: countsSuspend,
      activity: activity)
    try self.start(name, options)
    return state.timers[name]?.run
  }

  private mutating func finishPhase(of cycle: Pomodoro) throws -> Fast? {
    guard let timer = cycle.activeTimer(in: state) else { return nil }
    let note = cycle.phase == .work ? cycle.label : nil
    return try finish(timer.name, TimerAction.Ending(note: note))
  }

  /// A note that the user gave on finishing stays.
  private mutating func label(_ record: Fast, from cycle: Pomodoro) {
    guard cycle.phase == .work, record.note == nil else { return }
    var labelled = record
    labelled.note = cycle.label
    put(labelled)
  }
}

extension State {
  func currentPomodoro() throws -> Pomodoro {
    guard let pomodoro else {
      throw Refusal(.notRunning, "No pomodoro is going on.").suggesting(
        .action("pomodoro.start", "starts one"))
    }
    return pomodoro
  }

  /// The timer of the phase that is going on.
  func pomodoroTimer() throws -> GoalTimer {
    let cycle = try currentPomodoro()
    guard let timer = cycle.activeTimer(in: self) else {
      throw Refusal(
        .notRunning, "\(cycle.roundText.sentenceCased) has not begun."
      ).suggesting(.action("pomodoro.start", "starts it"))
    }
    return timer
  }
}

extension Refusal {
  fileprivate static func alreadyWorking(_ cycle: Pomodoro, timer: GoalTimer, now: Instant) -> Self
  {
    let left = Length.span(timer.remaining(at: now))
    let goOn: Hint =
      timer.phase == .paused
      ? .action("pomodoro.resume", "goes on with it")
      : .action("pomodoro.skip", "goes on to the break")
    return Refusal(
      .alreadyRunning,
      "\(cycle.roundText.sentenceCased) is \(timer.phase.rawValue), with \(left) left."
    )
    .suggesting(
      goOn, .action("pomodoro.label", "changes its label"), .action("pomodoro.stop", "ends it"))
  }
}
