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
    let fasts = state.history.ordered(by: Fast.fastsByEnd, in: days.instants)
    for fast in fasts where days.contains(fast.localEnd.day) {
      totals.add(fast)
    }

    let now = callersTime?.instant ?? stamp.now
    let offset = callersTime?.offset ?? stamp.zone.offset(now)
    let currentStreak = totals.streaks.current(at: now, offset: offset, fast: state.fast)
    let showsStreaks = state.preferences.history.showsStreaks
    return [
      "count": totals.count.json,
      "goalsMet": totals.goalsMet.json,
      "totalSeconds": totals.seconds.json,
      "averageSeconds": totals.averageSeconds.json,
      "longestSeconds": totals.longestSeconds.json,
      "currentStreak": showsStreaks ? currentStreak.json : .null,
      "longestStreak": showsStreaks ? totals.streaks.longest.json : .null,
    ]
  }
}

private struct Totals {
  private(set) var count: Int = 0
  private(set) var goalsMet: Int = 0
  private(set) var seconds: Int = 0
  private(set) var longestSeconds: Int = 0
  private(set) var streaks: Streaks = Streaks()

  /// Rounded to the nearest second.
  var averageSeconds: Int { count == 0 ? 0 : (seconds + count / 2) / count }

  /// Takes fasts in the order in which they ended.
  mutating func add(_ fast: Fast) {
    count += 1
    seconds += fast.length
    longestSeconds = max(longestSeconds, fast.length)
    if fast.meetsGoal {
      goalsMet += 1
      streaks.add(fast)
    }
  }
}
