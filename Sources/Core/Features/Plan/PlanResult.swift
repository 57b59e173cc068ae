/// The result of a change to the weekly plan.
struct PlanResult: Fielded {
  /// Weekdays that have one plan.
  struct Group: Fielded {
    static let blank = Group(weekdays: [], plan: .rest)
    static let fields: [Field<Group>] = [Field("days", \.weekdays)] + Field.inlining(\.plan)

    var weekdays: [Day.Weekday]
    var plan: DayPlan
  }

  static let blank = PlanResult(from: Day(number: 0))
  static let fields: [Field<PlanResult>] = [
    Field("from", \.from), Field("planned", \.planned),
    Field("otherRestDays", \.otherRestDays, sparse: true),
    Field("replaced", \.replaced, sparse: true),
    Field("runningGoal", \.runningGoal, sparse: true),
    Field("runningDaysGoal", \.runningDaysGoal, sparse: true),
  ]

  var from: Day
  /// The weekdays that were named, as they are now.
  var planned: [Group] = []
  /// The weekdays that have become rest days because the plan does not name them.
  var otherRestDays: [Day.Weekday] = []
  /// The later days on which the plan of these weekdays was to change, and no longer does.
  var replaced: [Day] = []
  /// The goals of the running fast and of its day, if the change has made them differ.
  var runningGoal: Int?
  var runningDaysGoal: Int?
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
