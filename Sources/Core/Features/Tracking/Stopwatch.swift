// The stopwatch is the timer `track`, run with no goal. So finishing, correcting, cancelling, undo
// and the history work as for any other timer. These are the rules that only it has.
extension GoalTimer {
  /// The name of the timer that tracks time.
  public static let track = "track"

  /// The ``goal`` of the stopwatch.
  static let noGoal = 0

  /// What stands for the timer `track` until it is first started.
  static let idleStopwatch = GoalTimer(name: track, goal: noGoal)

  package var hasGoal: Bool { goal != Self.noGoal }

  /// Whether it is the stopwatch, and that is running.
  package var isTracking: Bool { isActive && !hasGoal }

  /// A timer's JSON has no name, so a stopwatch that was decoded by itself needs this.
  var asStopwatch: GoalTimer {
    var stopwatch = self
    stopwatch.name = Self.track
    return stopwatch
  }
}

extension Fast {
  package var isTracked: Bool { timer == GoalTimer.track }
}

extension State {
  /// The stopwatch, while it runs.
  public var stopwatch: GoalTimer? {
    timers[GoalTimer.track].flatMap { timer in timer.isTracking ? timer : nil }
  }

  var lastTrackedRun: Fast? {
    runs(of: GoalTimer.track, endedOn: .all, reversed: true).first { _ in true }
  }

  /// A past run of any timer but the fast. `last` is the latest tracked one.
  func pastRun(_ reference: RecordReference) throws -> Fast {
    let record = try Fast.find(reference, of: GoalTimer.track, in: self)
    guard !record.isFast else { throw Refusal.invalid("#\(record.number) is a fast.") }
    return record
  }

  func runningStopwatch() throws -> GoalTimer {
    guard let stopwatch else {
      throw Refusal(.notRunning, "No time is being tracked.").suggesting(.startTracking)
    }
    return stopwatch
  }

  /// Refuses work on a to-do that is done, since nothing would end it.
  func checkThatTodoIsOpen(_ id: String?) throws {
    guard let item = id.flatMap({ todos[$0] }), item.completed else { return }
    throw Refusal.invalid("To-do #\(item.number), \(item.label), is done already.").suggesting(
      .action("todo.update", "reopens it", ["id": item.number.json, "completed": false]))
  }
}

extension Transaction {
  /// Ends the run that goes on where the new one begins, and returns its record.
  mutating func startStopwatch(on activity: Activity, at time: Moment?) throws -> Fast? {
    let start = try pastTime(time, called: "start")
    var ended: Fast?
    if let running = state.timers[GoalTimer.track], running.isActive {
      if time == nil, !running.hasGoal, running.activity == activity { return nil }
      if time != nil { try refuseStart(at: start.instant, beforeThatOf: running) }
      ended = try finish(GoalTimer.track, TimerAction.Ending(at: time))
    }
    let options = TimerAction.StartOptions(
      goal: GoalTimer.noGoal, keepsGoal: false, at: time, countsSuspend: true, activity: activity)
    try self.start(GoalTimer.track, options)
    return ended
  }

  /// Ends the stopwatch if it is on this to-do.
  mutating func stopStopwatch(onCompleting item: Item) throws {
    // A phone may tell of a completion from before the run began.
    guard let stopwatch = state.stopwatch, stopwatch.todo == item.id,
      let start = stopwatch.start, start <= now
    else { return }
    try finish(GoalTimer.track, TimerAction.Ending())
  }

  private func refuseStart(at start: Instant, beforeThatOf running: GoalTimer) throws {
    guard let earlier = running.startMoment, start < earlier.instant else { return }
    throw Refusal(
      .overlap,
      "That is before the start of \(running.activity.title), \(wording.time(earlier)), which is running."
    ).suggesting(
      .action("track.update", "corrects that run"), running.hint("reset", "discards it"))
  }
}

extension Hint {
  package static let startTracking = Hint.action("track.start", "starts the stopwatch")
  package static let continueTracking = Hint.action("track.continue", "starts the latest run again")
}
