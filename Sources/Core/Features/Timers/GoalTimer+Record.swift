extension GoalTimer.Phase: Coded {}
extension GoalTimer.SharingStatus: Coded {}

extension GoalTimer: Record, Fielded {
  package static let kind: String = "timers"
  package static let nature: Nature = .userData
  package static let blank: GoalTimer = GoalTimer(name: fast)
  package static let defaults: [GoalTimer] = [blank]
  package static let mergesAfter: [any Record.Type] = [Fast.self]
  package static let fields: [Field<GoalTimer>] = [
    Field("phase", \.phase),
    Field("goal", \.goal),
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
  package init(key: String, json: JSON) throws {
    try self.init(json: json)
    name = try key.asName()
  }

  package func validate() throws {
    _ = try Length.checked(Double(goal))
    if let chosenGoal { _ = try Length.checked(Double(chosenGoal)) }
    guard timesFitPhase, paused >= 0, Zone.offsets.contains(startOffset) else {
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

  package static func merge(
    _ timers: [GoalTimer], in transaction: inout Transaction, report: inout MergeReport
  ) {
    for incoming in timers {
      // An import never replaces a timer that is in use on this machine.
      let local = transaction.state.timers[incoming.name]
      if local?.isUntouched ?? true {
        transaction.put(incoming.adopted(by: transaction.state))
      }

      let state = transaction.state
      let isStillRunning = incoming.isActive && !incoming.hasFinished(in: state)
      if isStillRunning, let start = incoming.start,
        state.timers[incoming.name]?.run != incoming.run
      {
        report.remarks.append(
          "The file has \(incoming.title) running since \(start). The store's own timer is kept.")
      }
    }
  }

  private var isUntouched: Bool { phase == .idle && chosenGoal == nil }

  /// Whether the state's history has the record of this run.
  private func hasFinished(in state: State) -> Bool {
    guard let run else { return false }
    return state.history[run] != nil
  }

  /// Whether this is a fast that began before the state's last fast ended.
  private func isSuperseded(in state: State) -> Bool {
    guard isFast, let start, let last = state.lastFast else { return false }
    return last.end > start
  }

  /// This imported timer as it can stand in a state: idle, unless its run fits the history.
  private func adopted(by state: State) -> GoalTimer {
    let runFits =
      if isActive {
        !hasFinished(in: state) && !isSuperseded(in: state)
      } else {
        record != nil && hasFinished(in: state)
      }
    var timer = runFits ? self : idled(defaultGoal: state.preferences.timers.goal)
    // The share that was on its way is in the other store's queue, not in this one's.
    if timer.sharingStatus == .uploading { timer.sharingStatus = .notShared }
    if let record = state.record(shownBy: timer) { timer.show(record) }
    return timer
  }
}
