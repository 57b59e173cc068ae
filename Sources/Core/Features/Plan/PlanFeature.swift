/// The fasting plan: a goal and a time to start for each weekday, and days of rest.
///
/// ``Plan`` says what holds for a day. Goals, reminders, the eating window and streaks all ask it.
/// Nothing here starts or records a fast.
enum PlanFeature: StoreFeature {
  static let kinds: [any Record.Type] = [PlanChange.self, RestDay.self]
  static var actions: [Definition] { [set, turnOff, addRest, removeRest] }
  static var queries: [Query] { [PlanQuestion.query] }

  static let phrases: KeyValuePairs<String, String> = [
    "plan.set": "changed the plan",
    "plan.off": "turned the plan off",
    "rest.add": "added rest dates",
    "rest.remove": "removed rest dates",
  ]

  static let events = [
    EventDefinition(.planSet, when: "weekdays are given a goal, or made rest days"),
    EventDefinition(.planOff, when: "the plan is turned off"),
    EventDefinition(.restAdd, when: "dates are made rest days"),
    EventDefinition(.restRemove, when: "rest dates are removed"),
  ]

  // MARK: Parameters

  private static let weekdays = Parameter<[Day.Weekday]>(
    "days", .list, help: "The weekdays, such as monday or mon.", schema: [String].schema
  ) { json in
    let named = try [Day.Weekday](json: json)
    guard !named.isEmpty else { throw json.isNot("at least one weekday") }
    return Day.Weekday.allCases.filter(named.contains)
  }
  private static let goal = Parameter.duration("goal", help: "The goal of a fast on those days.")
  private static let start = Parameter<TimeOfDay>(
    "start", .text, help: "When to be reminded to start, such as 20:00, or null for no time."
  ).nullable
  private static let rest = Parameter<Bool>("rest", .flag, help: "In place of a goal: rest days.")
  private static let from = Parameter<Day>(
    "from", .nearDay, help: "The first day; the plan's today unless given.")
  private static let to = Parameter<Day>(
    "to", .nearDay, help: "The last day; the first unless given.")

  // MARK: Actions

  private static let set = Definition(
    "plan.set",
    summary: "Plans weekdays from a day on. A goal or a time that is not given stays as it is.",
    parameters: [weekdays.required, goal, start, rest, from]
  ) { arguments in
    let weekdays = try arguments.require(weekdays)
    let from = try arguments[from]
    let goal = try arguments[goal]
    let start = try arguments[start]
    let isRest = try arguments.isSet(rest)
    let isFast = goal != nil || start.isGiven
    guard isRest != isFast else {
      throw Refusal.invalid("plan.set needs either a goal or a start, or else rest=true.")
    }
    return PlanAction.set(weekdays, isRest ? .rest : .fast(goal: goal, start: start), from: from)
  } sentence: { reply, wording in
    try PlanSentences.set(reply, wording)
  }
  .suggesting(PlanSentences.hints(afterSet:))
  .ifUnchanged { _, _ in "Nothing changed: that already was the plan." }

  private static let turnOff = Definition(
    "plan.off", summary: "Ends the weekly plan from a day on. Rest dates stay.", parameters: [from]
  ) { arguments in
    PlanAction.turnOff(from: try arguments[from])
  } sentence: { reply, wording in
    try PlanSentences.turnedOff(reply, wording)
  }
  .ifUnchanged { _, _ in "Nothing changed: there is no plan." }

  private static let addRest = Definition(
    "rest.add", summary: "Makes dates rest days, whatever their weekdays. They may be past.",
    parameters: [from, to]
  ) { arguments in
    try PlanAction.addRest(first: arguments[from], last: arguments[to])
  } sentence: { reply, wording in
    try PlanSentences.restAdded(reply, wording)
  }
  .ifUnchanged(PlanSentences.restUnchanged)

  private static let removeRest = Definition(
    "rest.remove", summary: "Gives rest dates back to the weekly plan.", parameters: [from, to]
  ) { arguments in
    try PlanAction.removeRest(first: arguments[from], last: arguments[to])
  } sentence: { reply, wording in
    try PlanSentences.restRemoved(reply, wording)
  }
}

extension Event.Name {
  static let planSet = Self(rawValue: "plan.set")
  static let planOff = Self(rawValue: "plan.off")
  static let restAdd = Self(rawValue: "rest.add")
  static let restRemove = Self(rawValue: "rest.remove")
}
