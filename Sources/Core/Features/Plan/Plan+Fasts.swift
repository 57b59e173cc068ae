// How fasts meet the plan. A fast belongs to the day on which it began, and a long one also covers
// later days: 36 hours from Sunday 19:00 cover Monday, and leave Tuesday for a fast of its own.

extension Plan {
  /// The day on which a fast began, and each later day that it covers.
  func days(ofFastFrom start: LocalTime, to end: LocalTime) -> ClosedRange<Day> {
    let first = day(of: start)
    let coversLastDay = end.seconds >= coveredFrom(end.day, planned: self[end.day])
    let last = coversLastDay ? end.day : end.day + -1
    return first...max(first, last)
  }

  func days(of fast: Fast) -> ClosedRange<Day> {
    days(ofFastFrom: fast.localStart, to: fast.localEnd)
  }

  /// The days that the running fast has taken, or will have by its goal.
  func days(ofRunning fast: GoalTimer, at stamp: Stamp) -> ClosedRange<Day>? {
    guard let start = fast.startMoment, let goalAt = fast.goalAt else { return nil }
    let end = stamp.zone.local(max(goalAt, stamp.now))
    return days(ofFastFrom: start.local(in: stamp.zone), to: end)
  }

  /// The day on which a fast began, if that or the day of its end has a plan.
  ///
  /// Otherwise a calendar has it on the day when it ended. That would put the last fast before a
  /// plan on the plan's first day, or on a rest day.
  func plannedDay(of fast: Fast) -> Day? {
    let day = day(of: fast.localStart)
    return self[day] == nil && self[fast.localEnd.day] == nil ? nil : day
  }

  /// Whether a fast met its goal. One that was imported without a goal is held to its day's.
  func isMet(by fast: Fast) -> Bool {
    guard let goal = fast.goal ?? self[day(of: fast.localStart)]?.goal else { return false }
    return fast.length >= goal
  }

  /// How long an earlier fast must run to cover a day, as ``LocalTime/seconds``: to that day's
  /// midnight, or through half of the fast that is planned for it.
  func coveredFrom(_ day: Day, planned: DayPlan?) -> Int {
    let midnight = LocalTime(day: day + 1, time: 0).seconds
    guard let start = planned?.start, let goal = planned?.goal else { return midnight }
    return min(midnight, time(start, on: day).seconds + goal / 2)
  }
}

extension State {
  /// The goal of a fast that begins then, unless it is given one.
  func usualGoal(forStartAt start: LocalTime) -> Int {
    plan.goal(forStartAt: start) ?? lastingGoal(of: fast)
  }
}
