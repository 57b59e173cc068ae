/// The fast, or another timer with a goal. Nothing in it ticks: elapsed time is derived from the time asked about.
public struct GoalTimer: Sendable {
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
  /// Its goal, in seconds.
  public internal(set) var goal: Int = Preferences.standardGoal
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
  var run: String?
  var startOffset: Int = 0
  var pausedAt: Instant?
  /// Seconds spent paused, not counting a pause that goes on.
  var paused: Int = 0
  var overrun: Bool = false
  var skipsSuspend: Bool = false
  /// The goal that the user last gave, as against one from the configuration or an extra hour.
  var chosenGoal: Int?

  /// When the goal falls, while the timer runs.
  public var goalAt: Instant? { phase == .running ? start.map { $0 + (goal + paused) } : nil }

  /// The seconds counted by `now`. It is never negative, even if the clock has stepped back.
  public func elapsed(at now: Instant) -> Int {
    start.map { max(0, (end ?? pausedAt ?? now) - $0 - paused) } ?? 0
  }

  /// The seconds left to the goal at `now`.
  public func remaining(at now: Instant) -> Int { max(0, goal - elapsed(at: now)) }

  /// The share of the goal that has passed by `now`. It may pass 1.
  public func progress(at now: Instant) -> Double { Double(elapsed(at: now)) / Double(goal) }

  package var isFast: Bool { name == Self.fast }
  package var isActive: Bool { phase == .running || phase == .paused }
  /// "the fast" or "tea", ready to be shown.
  package var title: String { isFast ? "the fast" : name.sanitized }
  var finishesItself: Bool { !isFast && !overrun }

  /// The same timer with no run.
  func idled(defaultGoal: Int) -> GoalTimer {
    GoalTimer(
      name: name, goal: chosenGoal ?? (isFast ? defaultGoal : goal), skipsSuspend: skipsSuspend,
      chosenGoal: chosenGoal)
  }
}

extension GoalTimer.Phase: Coded {}
extension GoalTimer.SharingStatus: Coded {}

extension GoalTimer: Record, Fielded {
  package static let kind: String = "timers"
  package static let blank: GoalTimer = GoalTimer(name: fast)
  package static let defaults: [GoalTimer] = [blank]
  package static let fields: [Field<GoalTimer>] = [
    Field("phase", \.phase), Field("goal", \.goal), Field("start", \.start), Field("end", \.end),
    Field("record", \.record), Field("goalReached", \.goalReached),
    Field("sharingStatus", \.sharingStatus),
    Field("sharingError", \.sharingError, sparse: true), Field("run", \.run, sparse: true),
    Field("startOffset", \.startOffset, sparse: true), Field("pausedAt", \.pausedAt, sparse: true),
    Field("paused", \.paused, sparse: true), Field("overrun", \.overrun, sparse: true),
    Field("skipsSuspend", \.skipsSuspend, sparse: true),
    Field("chosenGoal", \.chosenGoal, sparse: true),
  ]
  static let byGoalTime: Index<GoalTimer> = Index {
    $0.goalReached && !$0.finishesItself ? nil : $0.goalAt?.seconds
  }
  package static let indexes: [Index<GoalTimer>] = [byGoalTime]

  package var key: String { name }

  package init(key: String, json: JSON) throws {
    try self.init(json: json)
    name = try key.asName()
  }

  package func validate() throws {
    for goal in [goal, chosenGoal ?? goal] { _ = try Length.checked(Double(goal)) }
    guard (phase == .idle) == (start == nil), (phase == .finished) == (end != nil),
      (phase == .paused) == (pausedAt != nil),
      phase == .idle || run.map(Identifier.isWellFormed) == true, paused >= 0,
      Zone.offsets.contains(startOffset)
    else { throw Refusal.invalid("The timer's times do not fit its phase, \(phase.rawValue).") }
  }

  /// A timer's fields only make sense together, so it is restored whole, except for what has been shared.
  package static func restoring(_ before: GoalTimer?, after: GoalTimer?, current: GoalTimer?)
    -> GoalTimer?
  {
    guard var timer = before, let current, current.run == timer.run else { return before }
    (timer.sharingStatus, timer.sharingError) = (current.sharingStatus, current.sharingError)
    return timer
  }

  /// Takes a timer only where the store has done nothing with that name since.
  package static func merge(
    _ timers: [GoalTimer], into state: inout State, report: inout MergeReport
  ) {
    for var timer in timers {
      let local = state.timers[timer.name]
      let (isOver, incoming) = (timer.run.flatMap { state.history[$0] } != nil, timer)
      defer {
        if incoming.isActive, !isOver, state.timers[timer.name]?.run != incoming.run {
          report.remarks.append(
            "The file has \(timer.title) running since \(incoming.start?.description ?? ""). The store's own timer is kept."
          )
        }
      }
      guard local.map({ $0.phase == .idle && $0.chosenGoal == nil }) != false else { continue }
      let isSuperseded =
        timer.isFast && state.lastFast.map { $0.end > timer.start ?? $0.end } == true
      if timer.isActive ? isOver || isSuperseded : timer.record == nil || !isOver {
        timer = timer.idled(defaultGoal: state.preferences.goal)
      }
      if timer.sharingStatus == .uploading { timer.sharingStatus = .notShared }
      if let record = timer.record.flatMap({ state.history[$0] }) { timer.follow(record) }
      state.put(timer)
    }
  }

  mutating func follow(_ record: Fast) {
    (start, startOffset, end, paused) = (
      record.start, record.startOffset, record.end, record.paused
    )
    goal = record.goal ?? goal
    goalReached = record.meetsGoal
  }
}

extension State {
  /// The timers by name. The fast is always among them.
  public var timers: Records<GoalTimer> { records(GoalTimer.self) }
  /// The fasting timer.
  public var fast: GoalTimer { timers[GoalTimer.fast] ?? .blank }

  func timer(_ name: String) throws -> GoalTimer {
    try timers[name]
      ?! Refusal(
        .notFound, "There is no timer \(name.quoted).\(timers.map(\.name).suggestion(for: name))")
  }
}
