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
    let isFollowedByRun = timer.isActive && timer.goal == state.lastingGoal(of: timer)
    guard goal != state.lastingGoal(of: timer) else { return }

    timer.chosenGoal = goal
    if timer.phase == .idle { timer.goal = goal }
    put(timer)
    raise(.goalSet, timer: name)
    if isFollowedByRun { try adjust(name, TimerAction.Adjustment(goal: goal)) }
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
    if timer.isFast { report.weekdays.goals = state.preferences.timers.weekdayGoals }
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
  ]

  package var timer: String
  package var goal: Int
  package var weekdays = Weekdays()
}
