/// The `stats` query: figures over finished fasts.
struct StatisticsQuestion: StateQuestion {
  private static let now: Parameter<Moment> = Parameter(
    "now", .time, help: "The caller's time and offset, which say what today is.")

  static let query: Query = Query(
    "stats",
    summary: """
      Totals, streaks and usual times over finished fasts. With `from` and `to`, it has the \
      `change` from the period before. Where goals are mixed, it has the totals of each in `goals`.
      """,
    parameters: [DayRange.from, DayRange.to, now]
  ) { arguments in
    try StatisticsQuestion(days: DayRange(arguments), callersTime: arguments[now])
  }

  let days: DayRange
  let callersTime: Moment?

  func answer(from state: State, at stamp: Stamp) -> Statistics {
    let fasts = Array(state.runs(of: GoalTimer.fast, endedOn: days))
    var statistics = Statistics(totals: Totals(fasts), usualTimes: UsualTimes(of: fasts))
    statistics.longestSeconds = fasts.map(\.length).max() ?? 0
    if fasts.mixGoals { statistics.goals = Period.byGoal(fasts) }
    if let bounds = days.bounds {
      statistics.change = state.change(of: statistics.totals, timer: GoalTimer.fast, on: bounds)
    }
    guard state.preferences.history.showsStreaks else { return statistics }

    let streaks = Streaks(of: fasts, under: state.plan)
    let now = callersTime?.instant ?? stamp.now
    let asker = Stamp(now: now, zone: callersTime?.zone(near: stamp.zone) ?? stamp.zone)
    statistics.longestStreak = streaks.longest
    // The streak that goes on may have begun before the range.
    statistics.currentStreak =
      days.contains(asker.today)
      ? state.currentStreak(at: asker)
      : streaks.current(at: now, offset: asker.offset, fast: state.fast)
    return statistics
  }
}

/// Totals and streaks over finished fasts.
///
/// Under a plan, a streak counts the planned days that were kept, and passes over rest days. Without
/// one it counts local days: the day on which a fast that met its goal ended, and each whole day that
/// it covered.
public struct Statistics: Sendable, Equatable {
  /// How many fasts there are.
  public var count: Int { totals.count }
  /// How many of them met their goal.
  public var goalsMet: Int { totals.goalsMet }
  /// Their lengths added up.
  public var totalSeconds: Int { totals.totalSeconds }
  /// Their average length, or zero if there are none.
  public var averageSeconds: Int { totals.averageSeconds }
  /// The length of the longest, or zero if there are none.
  public fileprivate(set) var longestSeconds = 0
  /// The days in the streak that still goes on, or `nil` if streaks are turned off.
  public fileprivate(set) var currentStreak: Int?
  /// The days in the longest streak, or `nil` if streaks are turned off.
  public fileprivate(set) var longestStreak: Int?
  /// The time of day at which they usually start, in seconds since midnight, if there are any.
  public var usualStart: Int? { usualTimes.start?.seconds }
  /// The same for their ends.
  public var usualEnd: Int? { usualTimes.end?.seconds }
  /// How they differ from the period before, if both ends of a range were given and there is one.
  package fileprivate(set) var change: PeriodChange?

  /// The totals of each goal, if the goals differ too much for one average.
  package fileprivate(set) var goals: [Period] = []

  fileprivate var totals: Totals
  fileprivate var usualTimes: UsualTimes
}

extension Statistics: Fielded {
  package static let blank = Statistics(totals: .blank, usualTimes: .blank)
  package static let fields: [Field<Statistics>] =
    Field.inlining(\.totals) + Field.inlining(\.usualTimes) + [
      Field("longestSeconds", \.longestSeconds),
      Field("currentStreak", \.currentStreak),
      Field("longestStreak", \.longestStreak),
      Field("change", \.change),
      Field("goals", \.goals, sparse: true),
    ]
}
