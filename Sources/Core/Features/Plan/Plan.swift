/// What the plan says of any day, past or future.
///
/// Its days are not the calendar's. Each lasts until `day_ends` on the next morning, so a start at
/// 00:30 on Sunday belongs to Saturday.
struct Plan {
  /// The latest first.
  private let changes: [PlanChange]
  private let restDays: Records<RestDay>
  private let preferences: TimerPreferences

  fileprivate init(of state: State) {
    changes = Array(state.records(PlanChange.self).ordered(by: PlanChange.byOrder, reversed: true))
    restDays = state.records(RestDay.self)
    preferences = state.preferences.timers
  }

  /// Whether it says nothing of any day.
  var isEmpty: Bool { changes.isEmpty && restDays.isEmpty }

  /// The days on which the weekly plan changes, in their order.
  var changeDays: [Day] { Set(changes.map(\.from)).sorted() }

  // MARK: What is planned

  /// `nil` if there is no plan for that day.
  subscript(day: Day) -> DayPlan? {
    isRestDate(day) ? .rest : weekly(day.dayOfWeek, asOf: day)
  }

  /// A weekday in the weekly plan that is in force on `day`.
  ///
  /// Once a plan has named a day to fast, the days that it has not named are rest days. One that
  /// has named only rest days leaves the others as they are without a plan.
  func weekly(_ weekday: Day.Weekday, asOf day: Day) -> DayPlan? {
    if let named = named(weekday, asOf: day) { return withDailyReminder(named) }
    return changes(asOf: day).contains { !$0.plan.isRest } ? .rest : nil
  }

  /// What the user has last said of a weekday, in the plan that is in force on `day`.
  func named(_ weekday: Day.Weekday, asOf day: Day) -> DayPlan? {
    changes(asOf: day).first { $0.weekdays.contains(weekday) }?.plan
  }

  /// The day's plan, or without one its weekday's goal from `config.ini`, if that has any.
  func orConfigured(on day: Day) -> DayPlan? {
    if let planned = self[day] { return planned }
    return preferences.weekdayGoals[day.weekday].map { withDailyReminder(DayPlan(goal: $0)) }
  }

  /// The goal of a fast that begins then, if its day has one of its own.
  func goal(forStartAt start: LocalTime) -> Int? {
    orConfigured(on: day(of: start))?.goal
  }

  func isRest(_ day: Day) -> Bool {
    self[day]?.isRest ?? false
  }

  /// When to remind of starting on that day, if at all.
  func reminder(on day: Day) -> LocalTime? {
    let time = self[day].map(\.start) ?? preferences.startReminder
    return time.map { self.time($0, on: day) }
  }

  /// The days from `first` on, without the weeks that only repeat the one before.
  func daysToSearch(from first: Day) -> some Sequence<Day> {
    var plainDays = 0
    return sequence(first: first) { day in
      let isPlain = !isRestDate(day) && !changes.contains { $0.from == day }
      plainDays = isPlain ? plainDays + 1 : 0
      guard plainDays > Day.daysPerWeek else { return day.adding(days: 1) }
      return changes.map(\.from).filter { $0 > day }.min()
    }
  }

  private func isRestDate(_ day: Day) -> Bool {
    !restDays.isEmpty && restDays.on(day...day).next() != nil
  }

  /// Those that are in force on that day, the latest first.
  private func changes(asOf day: Day) -> some Sequence<PlanChange> {
    changes.lazy.filter { $0.from <= day }.prefix { !$0.turnsPlanOff }
  }

  private func withDailyReminder(_ plan: DayPlan) -> DayPlan {
    guard !plan.isRest, plan.start == nil else { return plan }
    return DayPlan(goal: plan.goal, start: preferences.startReminder)
  }

  // MARK: The plan's days

  /// The plan's day that a time belongs to.
  func day(of time: LocalTime) -> Day {
    time.time < preferences.dayEnd.seconds ? time.day + -1 : time.day
  }

  func today(at stamp: Stamp) -> Day {
    day(of: stamp.zone.local(stamp.now))
  }

  /// A time within one of the plan's days, so 01:00 is in the night after it.
  func time(_ time: TimeOfDay, on day: Day) -> LocalTime {
    let isAfterMidnight = time.seconds < preferences.dayEnd.seconds
    return LocalTime(day: isAfterMidnight ? day + 1 : day, time: time.seconds)
  }

  /// When one of the plan's days gives way to the next.
  func end(of day: Day) -> LocalTime {
    LocalTime(day: day + 1, time: preferences.dayEnd.seconds)
  }
}

extension State {
  var plan: Plan { Plan(of: self) }
}

extension Transaction {
  /// Whether it has written to the weekly plan or to the rest dates.
  var hasChangedPlan: Bool {
    edits.contains { $0.type == PlanChange.self || $0.type == RestDay.self }
  }
}
