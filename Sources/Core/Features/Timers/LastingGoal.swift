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
    .state(GoalQuestion(name: try arguments.timer))
  }

  let name: String

  func isQuick(in state: State) -> Bool { true }

  func answer(from state: State, at stamp: Stamp) throws -> JSON {
    let timer = try state.timer(named: name)
    var weekdays = JSONObject()
    for (weekday, dayName) in Day.weekdays.enumerated() where timer.isFast {
      weekdays[dayName] = state.preferences.timers.weekdayGoals[weekday]?.json
    }
    return [
      "timer": timer.name.json,
      "goal": state.lastingGoal(of: timer).json,
      "weekdays": .object(weekdays),
    ]
  }
}
