/// The `status` query.
struct StatusQuestion: StateQuestion {
  static let query = Query(
    "status", summary: "A timer with its elapsed time, progress and eating window.",
    parameters: [Parameter.timer]
  ) { arguments in
    StatusQuestion(name: try arguments.timer)
  }

  let name: String

  func isQuick(in state: State) -> Bool { true }

  func answer(from state: State, at stamp: Stamp) throws -> StatusReport {
    StatusReport(of: try state.timer(named: name), in: state, at: stamp)
  }
}

/// A timer and the day around it, at the time when the daemon answered.
public struct StatusReport: Sendable {
  /// The timer. An idle fast has the goal that it would start with today.
  public var timer: GoalTimer { status.timer }
  /// The seconds counted so far.
  public private(set) var elapsed = 0
  /// The seconds left to the goal.
  public private(set) var remaining = 0
  /// The share of the goal that has passed. It may pass 1.
  public private(set) var progress = 0.0
  /// When the last fast ended. It is set only for the fast, between two runs.
  public var lastEnd: Instant? { status.lastEnd }
  /// The seconds since `lastEnd`.
  public private(set) var sinceLast: Int?
  /// When the eating window ends, or ended. It is set only for the fast, between two runs.
  public var windowEnd: Instant? { status.windowEnd }
  /// The other timers with a goal that are running or paused.
  public var others: [GoalTimer] { othersByName.timers }
  /// The pomodoro cycle, if one is going on.
  public private(set) var pomodoro: Pomodoro?
  /// The stopwatch, while it runs.
  public private(set) var stopwatch: GoalTimer?

  /// The part that still holds at a later time.
  package private(set) var status = TimerStatus.blank
  private var stage = TimerStatus.Stage.idle
  private var othersByName = TimersByName(timers: [])
}

extension StatusReport: Fielded {
  package static let blank = StatusReport()
  package static let fields: [Field<StatusReport>] =
    Field.inlining(\.status) + [
      Field("stage", \.stage),
      Field("elapsed", \.elapsed),
      Field("remaining", \.remaining),
      Field("progress", \.progress),
      Field("sinceLast", \.sinceLast),
      Field("others", \.othersByName),
      Field("pomodoro", \.pomodoro, sparse: true),
      Field("stopwatch", \.namedStopwatch, sparse: true),
    ]

  private var namedStopwatch: GoalTimer? {
    get { stopwatch }
    set { stopwatch = newValue?.asStopwatch }
  }

  init(of stored: GoalTimer, in state: State, at stamp: Stamp) {
    let now = stamp.now
    status.timer = stored
    status.endOffset = state.record(shownBy: stored)?.endOffset
    if stored.isFast { status.addDay(from: state, at: stamp) }

    stage = status.stage(at: now)
    elapsed = timer.elapsed(at: now)
    remaining = timer.remaining(at: now)
    progress = timer.progress(at: now)
    sinceLast = lastEnd.map { end in max(0, now - end) }
    othersByName.timers = state.timers.filter { other in
      other.isActive && other.hasGoal && !other.name.isSame(as: stored.name)
    }
    stopwatch = state.stopwatch
    pomodoro = state.pomodoro
  }

  package func validate() throws {
    try status.validate()
  }
}

extension TimerStatus {
  /// Adds what only the fast has: the plan, and between two runs the eating window.
  fileprivate mutating func addDay(from state: State, at stamp: Stamp) {
    let wholePlan = state.plan
    let today = wholePlan.today(at: stamp)
    plan = wholePlan.orConfigured(on: today)
    let daysDiffer = !wholePlan.isEmpty || !state.preferences.timers.weekdayGoals.isEmpty
    if daysDiffer { staleAt = stamp.zone.instant(at: wholePlan.end(of: today)) }
    guard !timer.isActive else { return }

    if timer.phase == .idle { timer.goal = plan?.goal ?? timer.goal }
    let last = state.lastFast
    lastEnd = last?.end
    lastEndOffset = last?.endOffset
    windowEnd = state.windowEnd(in: stamp.zone)
    next = state.nextFast(at: stamp)
  }
}

/// Timers as an object with their names for keys, as they are in the state.
package struct TimersByName: Coded {
  package static var schema: JSON { ["type": "object", "additionalProperties": GoalTimer.schema] }

  package fileprivate(set) var timers: [GoalTimer]

  package var json: JSON { .object(JSONObject(timers.map { ($0.name, $0.json) })) }
}

extension TimersByName {
  package init(json: JSON) throws {
    guard let members = json.object else { throw json.isNot("an object of timers") }
    timers = try members.map { name, timer in try GoalTimer(key: name, json: timer) }
  }
}
