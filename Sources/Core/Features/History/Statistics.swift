/// Figures over finished fasts.
enum Statistics {
  private static let now: Parameter<Moment> = Parameter(
    "now", .time, "The caller's time and offset, which say what today is.")

  static let query: Query = Query(
    "stats", "Totals and streaks over finished fasts.", [DayRange.from, DayRange.to, now]
  ) { state, arguments in
    let range = try DayRange(arguments)
    var (count, met, total, longest, streaks) = (0, 0, 0, 0, Streaks())
    for fast in state.history.ordered(by: Fast.fastsByEnd, in: range.instants)
    where range.contains(fast.localEnd.day) {
      count += 1
      total += fast.length
      longest = max(longest, fast.length)
      guard fast.meetsGoal else { continue }
      met += 1
      streaks.add(fast)
    }
    let caller = try arguments[now]
    let instant = caller?.instant ?? state.now
    let current = streaks.current(
      at: instant, offset: caller?.offset ?? state.stamp.zone.offset(instant), fast: state.fast)
    let showsStreaks = state.preferences.showsStreaks
    return [
      "count": count.json, "goalsMet": met.json, "totalSeconds": total.json,
      "averageSeconds": (count == 0 ? 0 : (total + count / 2) / count).json,
      "longestSeconds": longest.json,
      "currentStreak": showsStreaks ? current.json : .null,
      "longestStreak": showsStreaks ? streaks.longest.json : .null,
    ]
  }
}

/// Counts runs of local days: the day on which a goal-meeting fast ended, and each whole day that it covered.
struct Streaks {
  private struct Run {
    var firstDay: Day
    var last: Fast
    var lastDay: Day
    var days: Int
  }

  private var runs: [Run] = []

  var longest: Int { runs.map(\.days).max() ?? 0 }

  /// Takes fasts in the order in which they ended.
  mutating func add(_ fast: Fast) {
    func firstDay(_ startOffset: Int, _ endOffset: Int) -> Day {
      min(Self.firstWholeDay(fast.start, startOffset), LocalTime(fast.end, offset: endOffset).day)
    }
    let first = firstDay(fast.startOffset, fast.endOffset)
    var run = Run(
      firstDay: first, last: fast, lastDay: fast.localEnd.day, days: fast.localEnd.day - first + 1)
    // A long imported fast can reach back over several runs.
    while let previous = runs.last,
      run.firstDay <= previous.lastDay + 1
        || Self.continues(previous, offset: fast.endOffset, { firstDay($0, $0) })
    {
      runs.removeLast()
      let shared = max(
        0, min(previous.lastDay, run.lastDay) - max(previous.firstDay, run.firstDay) + 1)
      run = Run(
        firstDay: min(previous.firstDay, run.firstDay), last: fast,
        lastDay: max(previous.lastDay, run.lastDay),
        days: previous.days + run.days - shared)
    }
    runs.append(run)
  }

  /// The latest run, unless a day that can no longer be counted lies between it and now.
  func current(at now: Instant, offset: Int, fast: GoalTimer) -> Int {
    func firstOpenDay(_ offset: Int) -> Day {
      let today = LocalTime(now, offset: offset).day
      guard fast.isActive, let start = fast.start else { return today }
      return min(today, Self.firstWholeDay(start, offset))
    }
    guard let run = runs.last else { return 0 }
    return firstOpenDay(offset) <= run.lastDay + 1
      || Self.continues(run, offset: offset, firstOpenDay) ? run.days : 0
  }

  /// Travel can skip a date, so a run goes on if no day is missing on the clocks of either place.
  private static func continues(_ run: Run, offset: Int, _ nextDay: (Int) -> Day) -> Bool {
    offset != run.last.endOffset
      && [offset, run.last.endOffset].contains {
        nextDay($0) <= LocalTime(run.last.end, offset: $0).day + 1
      }
  }

  private static func firstWholeDay(_ start: Instant, _ offset: Int) -> Day {
    LocalTime(start + (Day.length - 1), offset: offset).day
  }
}
