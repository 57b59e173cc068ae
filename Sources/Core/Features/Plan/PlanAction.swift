/// What can be done with the plan. A day that is not given is the plan's today.
enum PlanAction: ClientAction {
  case set([Day.Weekday], PlanUpdate, from: Day?)
  case turnOff(from: Day?)
  case addRest(first: Day?, last: Day?)
  case removeRest(first: Day?, last: Day?)

  var isUndoable: Bool { true }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    let today = transaction.state.plan.today(at: transaction.stamp)
    switch self {
    case .set(let weekdays, let update, let from):
      return ActionResult(try transaction.plan(weekdays, update, from: from ?? today))
    case .turnOff(let from):
      return ActionResult(try transaction.turnPlanOff(from: from ?? today))
    case .addRest(let first, let last):
      return ActionResult(try transaction.addRest(on: Self.days(first ?? today, last)))
    case .removeRest(let first, let last):
      return ActionResult(try transaction.removeRest(on: Self.days(first ?? today, last)))
    }
  }

  private static func days(_ first: Day, _ last: Day?) throws -> ClosedRange<Day> {
    let last = last ?? first
    guard first <= last else { throw Refusal.invalid("The first day is after the last.") }
    return first...last
  }
}

/// What is to be different about some weekdays. What is not given stays as each day has it.
enum PlanUpdate {
  case rest
  case fast(goal: Int?, start: Update<TimeOfDay>)

  fileprivate func applied(to old: DayPlan?, on weekday: Day.Weekday) throws -> DayPlan {
    guard case .fast(let newGoal, let start) = self else { return .rest }
    guard let goal = newGoal ?? old?.goal else {
      throw Refusal.invalid(
        "\(weekday.name.sentenceCased) has no goal yet, so a time is not enough.")
    }
    return DayPlan(goal: goal, start: start.applied(to: old?.start))
  }
}

extension Transaction {
  fileprivate mutating func plan(_ weekdays: [Day.Weekday], _ update: PlanUpdate, from: Day) throws
    -> PlanResult
  {
    let before = state.plan
    let groups = try Self.groups(of: weekdays) {
      try update.applied(to: before.named($0, asOf: from), on: $0)
    }
    for group in groups {
      try addUnlessAlreadySo(
        PlanChange(id: "", from: from, weekdays: group.weekdays, plan: group.plan))
    }
    try state.checkNumberOfPlanChanges()
    raise(.planSet)

    let after = state.plan
    var result = PlanResult(from: from)
    result.planned = Self.groups(of: weekdays) { after.weekly($0, asOf: from) ?? .rest }
    result.otherRestDays = Day.Weekday.allCases.filter { weekday in
      let wasUnplanned = before.weekly(weekday, asOf: from) == nil
      return wasUnplanned && !weekdays.contains(weekday) && after.weekly(weekday, asOf: from) != nil
    }
    result.replaced = before.changeDays.filter { day in
      day > from && before.week(asOf: day, of: weekdays) != after.week(asOf: day, of: weekdays)
        && before.week(asOf: day, of: weekdays) != before.week(asOf: day + -1, of: weekdays)
    }
    if state.fast.isActive, let start = state.fast.startMoment?.local(in: stamp.zone),
      let goal = after.goal(forStartAt: start), goal != before.goal(forStartAt: start),
      goal != state.fast.goal
    {
      result.runningGoal = state.fast.goal
      result.runningDaysGoal = goal
    }
    return result
  }

  fileprivate mutating func turnPlanOff(from: Day) throws -> PlanResult {
    // These would never apply to any day.
    for change in state.records(PlanChange.self) where change.from >= from {
      remove(change)
    }
    try addUnlessAlreadySo(PlanChange(id: "", from: from, weekdays: [], plan: .rest))
    raise(.planOff)
    return PlanResult(from: from)
  }

  fileprivate mutating func addRest(on days: ClosedRange<Day>) throws -> RestResult {
    guard days.dayCount <= Limit.restDays else {
      throw Refusal(
        .tooLarge, "One rest may have \(Limit.restDays) days, and not \(days.dayCount)."
      )
      .suggesting(.action("plan.off", "ends the plan until you make another"))
    }
    let known = Set(state.records(RestDay.self).on(days).map(\.day))
    for day in days.eachDay where !known.contains(day) {
      try insert(RestDay(id: stamp.nextID(), day: day))
    }
    raise(.restAdd)
    return RestResult(
      from: days.lowerBound, to: days.upperBound, count: days.dayCount - known.count)
  }

  fileprivate mutating func removeRest(on days: ClosedRange<Day>) throws -> RestResult {
    let records = Array(state.records(RestDay.self).on(days))
    guard let first = records.first, let last = records.last else {
      throw Refusal(.notFound, "No rest date was set for \(days.phrase).")
        .suggesting(.query("plan", "shows the rest dates, and the weekdays of rest"))
    }
    for record in records {
      remove(record)
    }
    raise(.restRemove)
    return RestResult(from: first.day, to: last.day, count: Set(records.map(\.day)).count)
  }

  private static func groups(of weekdays: [Day.Weekday], by plan: (Day.Weekday) throws -> DayPlan)
    rethrows -> [PlanResult.Group]
  {
    var groups: [PlanResult.Group] = []
    for weekday in weekdays {
      let planned = try plan(weekday)
      if let position = groups.firstIndex(where: { $0.plan == planned }) {
        groups[position].weekdays.append(weekday)
      } else {
        groups.append(PlanResult.Group(weekdays: [weekday], plan: planned))
      }
    }
    return groups
  }

  private mutating func addUnlessAlreadySo(_ new: PlanChange) throws {
    var change = new
    change.id = stamp.nextID()
    let latest = state.records(PlanChange.self).last(by: PlanChange.byOrder)
    change.order = max(stamp.milliseconds, (latest?.order ?? 0) + 1)

    var trial = self
    try trial.insert(change)
    let before = state.plan
    let after = trial.state.plan
    let days = after.changeDays.filter { $0 >= change.from }
    let isNews = days.contains { day in
      Day.Weekday.allCases.contains { before.named($0, asOf: day) != after.named($0, asOf: day) }
    }
    if isNews { self = trial }
  }
}

extension Plan {
  /// These weekdays in the weekly plan that is in force on `day`.
  func week(asOf day: Day, of weekdays: [Day.Weekday] = Day.Weekday.allCases) -> [DayPlan?] {
    weekdays.map { weekly($0, asOf: day) }
  }
}
