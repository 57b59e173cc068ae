// A timer's lasting goal is the one that it starts with unless it is given another. A run can have
// a goal of its own, which goes with that run.
extension State {
  func lastingGoal(of timer: GoalTimer) -> Int {
    timer.idled(defaultGoal: preferences.timers.goal).goal
  }
}

extension Transaction {
  /// A run in progress follows, unless it has a goal of its own. A finished one never does.
  mutating func setLastingGoal(_ name: String, to goal: Int) throws {
    var timer = try state.timer(named: name)
    let hasLastingGoal = timer.goal == state.lastingGoal(of: timer) && !hasItsDaysGoal(timer)
    let isFollowedByRun = timer.isActive && hasLastingGoal
    guard goal != state.lastingGoal(of: timer) else { return }

    timer.chosenGoal = goal
    if timer.phase == .idle { timer.goal = goal }
    put(timer)
    raise(.goalSet, timer: name)
    if isFollowedByRun { try adjust(name, TimerAction.Adjustment(goal: goal)) }
  }

  private func hasItsDaysGoal(_ timer: GoalTimer) -> Bool {
    guard timer.isFast, let start = timer.startMoment?.local(in: stamp.zone) else { return false }
    return state.plan.goal(forStartAt: start) == timer.goal
  }
}

/// The `goal` query.
struct GoalQuestion: StateQuestion {
  static let query: Query = Query(
    "goal", summary: "A timer's lasting `goal`, and the `weekdays` that have their own.",
    parameters: [Parameter.timer]
  ) { arguments in
    GoalQuestion(name: try arguments.timer)
  }

  let name: String

  func isQuick(in state: State) -> Bool { true }

  func answer(from state: State, at stamp: Stamp) throws -> GoalReport {
    let timer = try state.timer(named: name)
    var report = GoalReport(timer: timer.name, goal: state.lastingGoal(of: timer))
    guard timer.isFast else { return report }

    let plan = state.plan
    let today = plan.today(at: stamp)
    for (position, planned) in plan.week(asOf: today).enumerated() {
      report.weekdays.goals[position] =
        planned.map(\.goal) ?? state.preferences.timers.weekdayGoals[position]
      if planned?.goal != nil { report.isPlanned = true }
    }
    return report
  }
}

/// The answer to the `goal` query.
package struct GoalReport: Fielded {
  /// The weekdays that have a goal of their own.
  package struct Weekdays: Fielded {
    package static let blank = Weekdays()
    package static let fields: [Field<Weekdays>] = Day.weekdays.enumerated().map { weekday, name in
      Field(name, \.goals[weekday], sparse: true)
    }

    /// Monday is 0.
    package var goals: [Int: Int] = [:]
  }

  package static let blank = GoalReport(timer: GoalTimer.fast, goal: 0)
  package static let fields: [Field<GoalReport>] = [
    Field("timer", \.timer), Field("goal", \.goal), Field("weekdays", \.weekdays),
    Field("planned", \.isPlanned, sparse: true),
  ]

  package var timer: String
  package var goal: Int
  package var weekdays = Weekdays()
  /// Whether the weekdays' goals are the plan's, and not those of `config.ini`.
  package var isPlanned = false
}
