/// The `stats` query: figures over finished fasts.
struct StatisticsQuestion: StateQuestion {
  private static let now: Parameter<Moment> = Parameter(
    "now", .time, help: "The caller's time and offset, which say what today is.")

  static let query: Query = Query(
    "stats",
    summary: """
      Totals, streaks and usual times over finished fasts. With `from` and `to`, it has the \
      `change` from the period before.
      """,
    parameters: [DayRange.from, DayRange.to, now]
  ) { arguments in
    .state(try StatisticsQuestion(days: DayRange(arguments), callersTime: arguments[now]))
  }

  let days: DayRange
  let callersTime: Moment?

  func answer(from state: State, at stamp: Stamp) -> JSON {
    var totals = Totals()
    var streaks = Streaks()
    var times = UsualTimes()
    for fast in state.runs(of: GoalTimer.fast, endedOn: days) {
      totals.add(fast)
      times.add(fast)
      if fast.meetsGoal { streaks.add(fast) }
    }

    let now = callersTime?.instant ?? stamp.now
    let offset = callersTime?.offset ?? stamp.zone.offset(now)
    let currentStreak = streaks.current(at: now, offset: offset, fast: state.fast)
    let showsStreaks = state.preferences.history.showsStreaks
    let figures: JSON = [
      "count": totals.count.json,
      "goalsMet": totals.goalsMet.json,
      "totalSeconds": totals.seconds.json,
      "averageSeconds": totals.averageSeconds.json,
      "longestSeconds": totals.longestSeconds.json,
      "currentStreak": showsStreaks ? currentStreak.json : .null,
      "longestStreak": showsStreaks ? streaks.longest.json : .null,
    ]
    let change = days.bounds.map { state.change(of: totals, timer: GoalTimer.fast, on: $0) }
    return times.added(to: figures).with("change", change.json)
  }
}
