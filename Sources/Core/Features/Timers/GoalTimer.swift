/// The fast, another timer with a goal, or the stopwatch, which has none.
///
/// Nothing in it ticks: elapsed time is derived from the time that is asked about.
public struct GoalTimer: Sendable, Equatable {
  /// Where a timer is in its life.
  @nonexhaustive
  public enum Phase: String, Sendable, CaseIterable {
    case idle
    case running
    case paused
    case finished
  }

  /// Whether friends have been told of this run.
  @nonexhaustive
  public enum SharingStatus: String, Sendable, CaseIterable {
    case notShared
    case uploading
    case shared
  }

  /// The name of the fasting timer.
  public static let fast: String = "fast"

  /// Its name, which is its key in the state.
  public internal(set) var name: String
  /// Where it is in its life.
  public internal(set) var phase: Phase = .idle
  /// Its goal in seconds, which is zero for the stopwatch.
  public internal(set) var goal: Int = TimerPreferences.standardGoal
  /// When it started.
  public internal(set) var start: Instant?
  /// When it finished.
  public internal(set) var end: Instant?
  /// The id of its history record, once it has finished.
  public internal(set) var record: String?
  /// Whether it has reached its goal.
  public internal(set) var goalReached: Bool = false
  /// Whether friends have been told of it.
  public internal(set) var sharingStatus: SharingStatus = .notShared
  /// Why the last share failed.
  public internal(set) var sharingError: String?

  /// Names this run from start to finish, and becomes the id of its record.
  public internal(set) var run: String?
  /// Seconds east of UTC where it started.
  var startOffset: Int = 0
  /// When the pause that goes on began.
  var pausedAt: Instant?
  /// Seconds spent paused, not counting a pause that goes on.
  var paused: Int = 0
  /// Whether it runs on past its goal, as the fast always does.
  var overrun: Bool = false
  /// Whether the time for which the machine sleeps counts as a pause.
  var skipsSuspend: Bool = false
  /// The goal that the user last gave, as against one from the configuration.
  var chosenGoal: Int?
  /// The stopwatch's label, or the note of a run whose finish was taken back. It goes into the record.
  public internal(set) var note: String?
  /// The names of the tags that the run's record will have.
  public internal(set) var tags: [String] = []
  /// The id of the to-do that the run is spent on.
  public internal(set) var todo: String?

  /// When the goal falls, while the timer runs.
  public var goalAt: Instant? {
    guard phase == .running, hasGoal, let start else { return nil }
    return start + (goal + paused)
  }

  /// The seconds counted by `now`. It is never negative, even if the clock has stepped back.
  public func elapsed(at now: Instant) -> Int {
    guard let start else { return 0 }
    let countedUntil = end ?? pausedAt ?? now
    return max(0, countedUntil - start - paused)
  }

  /// The seconds left to the goal at `now`.
  public func remaining(at now: Instant) -> Int {
    max(0, goal - elapsed(at: now))
  }

  /// The share of the goal that has passed by `now`. It may pass 1. With no goal it is zero.
  public func progress(at now: Instant) -> Double {
    hasGoal ? Double(elapsed(at: now)) / Double(goal) : 0
  }

  /// Compares every field, and text by its bytes.
  public static func == (left: GoalTimer, right: GoalTimer) -> Bool {
    left.name.isSame(as: right.name) && left.hasSameJSON(as: right)
  }

  /// Its start, with the clocks of the place where that was.
  package var startMoment: Moment? { start.map { Moment($0, offset: startOffset) } }
  package var isFast: Bool { name == Self.fast }
  /// Whether it has a run that has not finished.
  package var isActive: Bool { phase == .running || phase == .paused }
  /// "the fast" or "tea", ready to be shown.
  package var title: String {
    guard hasGoal else { return "the stopwatch" }
    return isFast ? "the fast" : name.sanitized
  }

  /// Whether it finishes at its goal without being asked.
  var finishesItself: Bool { !isFast && !overrun }
  /// Whether it would count a suspend that began now as a pause.
  var pausesForSuspend: Bool { skipsSuspend && phase == .running }

  /// The same timer with no run.
  func idled(defaultGoal: Int) -> GoalTimer {
    var idle = GoalTimer(name: name)
    idle.goal = chosenGoal ?? (isFast ? defaultGoal : goal)
    idle.chosenGoal = chosenGoal
    idle.skipsSuspend = skipsSuspend
    return idle
  }

  /// A finished timer shows its history record, so it takes over that record's times and goal.
  mutating func show(_ record: Fast) {
    start = record.start
    startOffset = record.startOffset
    end = record.end
    paused = record.paused
    goal = record.goal ?? goal
    goalReached = record.meetsGoal
  }
}

extension State {
  /// The timers by name. The fast is always among them.
  public var timers: Records<GoalTimer> { records(GoalTimer.self) }
  /// The fasting timer.
  public var fast: GoalTimer { timers[GoalTimer.fast] ?? .blank }

  func timer(named name: String) throws -> GoalTimer {
    guard let timer = timers[name] else {
      if name == GoalTimer.track { return .idleStopwatch }
      let suggestion = timers.map(\.name).suggestion(for: name)
      throw Refusal(.notFound, "There is no timer \(name.quoted).\(suggestion)")
    }
    return timer
  }

  /// The history record that a finished timer shows.
  func record(shownBy timer: GoalTimer) -> Fast? {
    timer.record.flatMap { history[$0] }
  }
}
