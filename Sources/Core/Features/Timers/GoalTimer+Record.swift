extension GoalTimer.Phase: Coded {}
extension GoalTimer.SharingStatus: Coded {}

extension GoalTimer: Tagged, Fielded {
  package static let kind: String = "timers"
  package static let nature = Nature.userData(sync: .byOwnRules)
  package static let blank: GoalTimer = GoalTimer(name: fast)
  package static let defaults: [GoalTimer] = [blank]
  package static let mergesAfter: [any Record.Type] = [Fast.self]
  package static let fields: [Field<GoalTimer>] = [
    Field("phase", \.phase),
    Field("goal", \.goal, required: true),
    Field("start", \.start),
    Field("end", \.end),
    Field("record", \.record),
    Field("goalReached", \.goalReached),
    Field("sharingStatus", \.sharingStatus),
    Field("sharingError", \.sharingError, sparse: true),
    Field("run", \.run, sparse: true),
    Field("startOffset", \.startOffset, sparse: true),
    Field("pausedAt", \.pausedAt, sparse: true),
    Field("paused", \.paused, sparse: true),
    Field("overrun", \.overrun, sparse: true),
    Field("skipsSuspend", \.skipsSuspend, sparse: true),
    Field("chosenGoal", \.chosenGoal, sparse: true),
    Field("note", \.note, sparse: true),
    Field("tags", \.tags, sparse: true),
    Field("todo", \.todo, sparse: true),
  ]
  package static let linkedFields: [[String]] = [
    ["start", "startOffset"], ["phase", "end", "record", "pausedAt"],
  ]

  /// The running timers that still have something to do at their goal.
  static let byGoalTime: Index<GoalTimer> = Index { timer in
    let isDoneWithGoal = timer.goalReached && !timer.finishesItself
    return isDoneWithGoal ? nil : timer.goalAt?.seconds
  }
  package static let indexes: [Index<GoalTimer>] = [byGoalTime]

  package var key: String { name }

  /// A timer's JSON has no name, so that comes from its key.
  package mutating func adopt(key: String) throws {
    name = try key.asName()
    guard hasGoal || name == Self.track else {
      throw Refusal.invalid("goal: Only the timer \(Self.track) runs without one.")
    }
  }

  /// A timer keeps no such time.
  func markAsAltered(at time: Instant) {}

  package func validate() throws {
    if hasGoal { _ = try Length.checked(Double(goal)) }
    if let chosenGoal { _ = try Length.checked(Double(chosenGoal)) }
    _ = try name.asName()
    try activity.validate()
    guard Zone.offsets.contains(startOffset) else {
      throw Refusal.invalid("startOffset: \(startOffset) is out of range.")
    }
    guard timesFitPhase, paused >= 0 else {
      throw Refusal.invalid("The timer's times do not fit its phase, \(phase.rawValue).")
    }
  }

  private var timesFitPhase: Bool {
    let hasRun = start != nil && Identifier.isWellFormed(run ?? "")
    return switch phase {
    case .idle: start == nil && pausedAt == nil && end == nil
    case .running: hasRun && pausedAt == nil && end == nil
    case .paused: hasRun && pausedAt != nil && end == nil
    case .finished: hasRun && pausedAt == nil && end != nil
    }
  }

  /// Every store has timers. Only a fast in progress would be missed.
  package static func hasContent(in state: State) -> Bool {
    state.fast.isActive
  }

  package static func complete(_ record: inout Completion) {
    let goal = TimerPreferences.standardGoal
    record.guess("goal", goal, meaning: Length.text(goal))
    if let offset = record.moment(in: "start")?.offset { record.supply("startOffset", offset) }
  }
}
