/// What can be done with the plan. A day that is not given is the plan's today.
enum PlanAction: ClientAction {
  case set([Day.Weekday], to: DayPlan, from: Day?)
  case turnOff(from: Day?)
  case addRest(first: Day?, last: Day?)
  case removeRest(first: Day?, last: Day?)

  var isUndoable: Bool { true }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    let today = transaction.state.plan.today(at: transaction.stamp)
    switch self {
    case .set(let weekdays, let plan, let from):
      return ActionResult(try transaction.plan(weekdays, as: plan, from: from ?? today))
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

/// The result of a change to the weekly plan.
struct PlanResult: Fielded {
  static let blank = PlanResult(from: Day(number: 0))
  static let fields: [Field<PlanResult>] = [
    Field("from", \.from), Field("days", \.weekdays), Field("plan", \.plan),
    Field("otherRestDays", \.otherRestDays, sparse: true),
    Field("replaced", \.replaced, sparse: true),
    Field("runningGoal", \.runningGoal, sparse: true),
  ]

  var from: Day
  var weekdays: [Day.Weekday] = []
  var plan: DayPlan?
  /// The weekdays that have become rest days because the plan does not name them.
  var otherRestDays: [Day.Weekday] = []
  /// The later days on which the plan of these weekdays was to change, and no longer does.
  var replaced: [Day] = []
  /// The goal of the running fast, if its day now has another.
  var runningGoal: Int?
}

/// The result of a change to the rest dates.
struct RestResult: Fielded {
  static let blank = RestResult(from: Day(number: 0), to: Day(number: 0))
  static let fields: [Field<RestResult>] = [
    Field("from", \.from), Field("to", \.to), Field("count", \.count),
  ]

  var from: Day
  var to: Day
  /// How many dates were added or removed.
  var count = 0
}

extension Transaction {
  fileprivate mutating func plan(_ weekdays: [Day.Weekday], as dayPlan: DayPlan, from: Day) throws
    -> PlanResult
  {
    let before = state.plan
    try addUnlessAlreadySo(PlanChange(id: "", from: from, weekdays: weekdays, plan: dayPlan))
    try state.checkNumberOfPlanChanges()
    raise(.planSet)

    let after = state.plan
    var result = PlanResult(from: from, weekdays: weekdays)
    result.plan = weekdays.first.flatMap { after.weekly($0, asOf: from) }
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
