/// Counts days in a row, across times with a plan and times without one.
///
/// Under a plan a streak counts kept days, and a rest day neither counts nor breaks it. Where there is
/// no plan, ``DailyStreaks`` counts. A streak goes on from the one into the other.
struct Streaks {
  /// Some fasts with no missed day between them.
  private struct Streak {
    let firstFast: Fast
    var lastFast: Fast
    /// The last of the plan's days that its fasts began on or covered.
    var lastDay: Day
    var days: Int
    /// Whether its last fast began on a day without a plan.
    var isDaily: Bool
  }

  private let plan: Plan
  private var daily = DailyStreaks()
  /// Oldest first.
  private var streaks: [Streak] = []

  var count: Int { streaks.count }
  var longest: Int { streaks.map(\.days).max() ?? 0 }

  /// Takes the fasts in the order in which they ended.
  init(of fasts: some Sequence<Fast>, under plan: Plan) {
    self.plan = plan
    var parts: [Streak] = []
    for fast in fasts where plan.isMet(by: fast) {
      if plan[plan.day(of: fast.localStart)] == nil {
        daily.add(fast)
      } else {
        parts.append(part(from: fast, to: fast, dailyCount: nil))
      }
    }
    parts += daily.streaks.map { part(from: $0.firstFast, to: $0.lastFast, dailyCount: $0.days) }

    parts.sort { earlier, later in earlier.firstFast.start < later.firstFast.start }
    for part in parts {
      add(part)
    }
  }

  /// The latest streak, unless a day that can no longer be kept lies between it and now.
  func current(at now: Instant, offset: Int, fast: GoalTimer) -> Int {
    guard let latest = streaks.last else { return 0 }
    // Today can still be kept, and so can each day from the start of a fast that is running.
    let runningStart = fast.isActive ? fast.startMoment : nil
    let open = runningStart ?? Moment(now, offset: offset)
    let hasNoPlan = latest.isDaily && plan[plan.day(of: open.local(in: .utc))] == nil

    if hasNoPlan, daily.goesOn(at: now, offset: offset, fast: fast) { return latest.days }
    return continues(latest, to: open, needingRest: hasNoPlan) ? latest.days : 0
  }

  private func part(from first: Fast, to last: Fast, dailyCount: Int?) -> Streak {
    Streak(
      firstFast: first, lastFast: last, lastDay: plan.days(of: last).upperBound,
      days: dailyCount ?? 0, isDaily: dailyCount != nil)
  }

  private mutating func add(_ new: Streak) {
    var part = new
    let start = part.firstFast.startMoment
    let previous = streaks.last.flatMap { streak in
      continues(streak, to: start, needingRest: streak.isDaily && part.isDaily) ? streak : nil
    }
    if !part.isDaily { part.days = keptDays(of: part.lastFast, after: previous?.lastDay) }
    guard var joined = previous else { return streaks.append(part) }

    joined.days += part.days
    if part.lastDay >= joined.lastDay {
      joined.lastFast = part.lastFast
      joined.lastDay = part.lastDay
      joined.isDaily = part.isDaily
    }
    streaks[streaks.count - 1] = joined
  }

  /// A day that an earlier fast has kept counts once.
  private func keptDays(of fast: Fast, after counted: Day?) -> Int {
    let days = plan.days(of: fast)
    let first = counted.map { max($0 + 1, days.lowerBound) } ?? days.lowerBound
    guard first <= days.upperBound else { return 0 }
    return (first...days.upperBound).eachDay.count { !plan.isRest($0) }
  }

  /// Whether only rest days lie between a streak and a later time.
  ///
  /// Travel can skip a date, so it is enough if that is so on the clocks of either place. Between two
  /// times without a plan, ``DailyStreaks`` has judged already, and only a rest can add to that.
  private func continues(_ streak: Streak, to time: Moment, needingRest: Bool) -> Bool {
    func hasOnlyRest(after last: Day, before next: Day) -> Bool {
      guard next - last > 1 else { return !needingRest }
      return ((last + 1)...(next + -1)).eachDay.allSatisfy(plan.isRest)
    }
    if hasOnlyRest(after: streak.lastDay, before: plan.day(of: time.local(in: .utc))) {
      return true
    }

    let fast = streak.lastFast
    guard let offset = time.offset, offset != fast.startOffset else { return false }
    return [offset, fast.startOffset].contains { place in
      let days = plan.days(
        ofFastFrom: Moment(fast.start, offset: place), to: Moment(fast.end, offset: place))
      let next = plan.day(of: LocalTime(time.instant, offset: place))
      return hasOnlyRest(after: days.upperBound, before: next)
    }
  }
}

extension State {
  /// The days of the streak that goes on, or `nil` if streaks are turned off.
  ///
  /// Each screen asks for it, so it reads back only as far as the streak may reach.
  func currentStreak(at stamp: Stamp) -> Int? {
    guard preferences.history.showsStreaks else { return nil }
    let plan = plan
    let latestFirst = history.ordered(by: Fast.fastsByEnd, reversed: true)
    var fasts: [Fast] = []
    while true {
      let wanted = max(16, 3 * fasts.count)
      let earlier = Array(latestFirst.lazy.filter(plan.isMet).prefix(wanted))
      fasts += earlier

      let streaks = Streaks(of: fasts.reversed(), under: plan)
      let days = streaks.current(at: stamp.now, offset: stamp.offset, fast: fast)
      let hasEnded = days == 0 && streaks.longest > 0
      if hasEnded || streaks.count > 1 || earlier.count < wanted { return days }
    }
  }
}
