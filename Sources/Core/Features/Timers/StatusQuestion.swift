/// The `status` query: a timer's JSON, with what follows from it at this moment.
struct StatusQuestion: StateQuestion {
  static let query: Query = Query(
    "status", summary: "A timer with its elapsed time, progress and eating window.",
    parameters: [Parameter.timer]
  ) { arguments in
    .state(StatusQuestion(name: try arguments.timer))
  }

  let name: String

  func isQuick(in state: State) -> Bool { true }

  func answer(from state: State, at stamp: Stamp) throws -> JSON {
    let now = stamp.now
    var timer = try state.timer(named: name)
    if timer.isFast, timer.phase == .idle {
      // An idle fast shows the goal that it would get if it started now.
      let today = stamp.zone.local(now).day
      timer.goal = state.preferences.timers.goal(on: today) ?? timer.goal
    }
    let isBetweenFasts = timer.isFast && !timer.isActive
    let lastEnd = isBetweenFasts ? state.lastFast?.end : nil
    let windowEnd = isBetweenFasts ? state.windowEnd : nil
    let others = state.timers.filter { other in other.isActive && !other.name.isSame(as: name) }

    var status = timer.json.object ?? JSONObject()
    status["timer"] = timer.name.json
    status["elapsed"] = timer.elapsed(at: now).json
    status["remaining"] = timer.remaining(at: now).json
    status["progress"] = timer.progress(at: now).json
    status["goalAt"] = timer.goalAt.json
    status["lastEnd"] = lastEnd.json
    status["sinceLast"] = lastEnd.map { end in max(0, now - end) }.json
    status["windowEnd"] = windowEnd.json
    status["others"] = .object(JSONObject(others.map { ($0.name, $0.json) }))
    status["pomodoro"] = state.pomodoro?.json
    return .object(status)
  }
}
