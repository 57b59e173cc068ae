/// The `stats` query: figures over finished fasts.
struct StatisticsQuestion: StateQuestion {
  private static let now: Parameter<Moment> = Parameter(
    "now", .time, help: "The caller's time and offset, which say what today is.")

  static let query: Query = Query(
    "stats", summary: "Totals and streaks over finished fasts.",
    parameters: [DayRange.from, DayRange.to, now]
  ) { arguments in
    .state(try StatisticsQuestion(days: DayRange(arguments), callersTime: arguments[now]))
  }

  let days: DayRange
  let callersTime: Moment?

  func answer(from state: State, at stamp: Stamp) -> JSON {
    var totals = Totals()
    var streaks = Streaks()
    for fast in state.runs(of: GoalTimer.fast, endedOn: days) {
      totals.add(fast)
      if fast.meetsGoal { streaks.add(fast) }
    }

    let now = callersTime?.instant ?? stamp.now
    let offset = callersTime?.offset ?? stamp.zone.offset(now)
    let currentStreak = streaks.current(at: now, offset: offset, fast: state.fast)
    let showsStreaks = state.preferences.history.showsStreaks
    return [
      "count": totals.count.json,
      "goalsMet": totals.goalsMet.json,
      "totalSeconds": totals.seconds.json,
      "averageSeconds": totals.averageSeconds.json,
      "longestSeconds": totals.longestSeconds.json,
      "currentStreak": showsStreaks ? currentStreak.json : .null,
      "longestStreak": showsStreaks ? streaks.longest.json : .null,
    ]
  }
}
