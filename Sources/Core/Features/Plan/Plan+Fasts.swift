// How fasts meet the plan. A fast belongs to the day on which it began, and a long one also covers
// later days: 36 hours from Sunday 19:00 cover Monday, and leave Tuesday for a fast of its own.

extension Plan {
  /// The day on which a fast began, and each later day that it covers.
  ///
  /// One of less than 24 hours covers none, although a flight to the east can stretch it over two.
  func days(ofFastFrom start: Moment, to end: Moment) -> ClosedRange<Day> {
    let first = day(of: start.local(in: .utc))
    guard end.instant - start.instant >= Day.length else { return first...first }

    let ended = end.local(in: .utc)
    let coversLastDay = ended.seconds > coveredAfter(ended.day, planned: self[ended.day])
    return first...max(first, coversLastDay ? ended.day : ended.day + -1)
  }

  func days(of fast: Fast) -> ClosedRange<Day> {
    days(ofFastFrom: fast.startMoment, to: fast.endMoment)
  }

  /// The days that the running fast has taken, or will have by its goal.
  func days(ofRunning fast: GoalTimer, at stamp: Stamp) -> ClosedRange<Day>? {
    guard let start = fast.startMoment, let goalAt = fast.goalAt else { return nil }
    return days(ofFastFrom: start, to: stamp.zone.moment(max(goalAt, stamp.now)))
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

  /// What an earlier fast must outlast to cover a day, as ``LocalTime/seconds``: that day's planned
  /// start, or at the latest its midnight.
  func coveredAfter(_ day: Day, planned: DayPlan?) -> Int {
    let midnight = LocalTime(day: day + 1, time: 0).seconds
    return planned?.start.map { min(midnight, time($0, on: day).seconds) } ?? midnight
  }
}

extension State {
  /// The goal of a fast that begins then, unless it is given one.
  func usualGoal(forStartAt start: LocalTime) -> Int {
    plan.goal(forStartAt: start) ?? lastingGoal(of: fast)
  }
}
