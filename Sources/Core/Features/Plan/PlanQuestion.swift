/// The plan from one day on.
package struct PlanOverview: Fielded {
  /// The weekly plan as it is from one day on.
  package struct Week: Fielded {
    package static let blank = Week(from: Day(number: 0), days: [])
    package static let fields: [Field<Week>] = [Field("from", \.from), Field("days", \.days)]

    package var from: Day
    /// The weekdays that it says something of. There are none while the plan is off.
    package var days: [Weekday]
  }

  /// One weekday of a weekly plan.
  package struct Weekday: Fielded, Equatable {
    package static let blank = Weekday(weekday: .monday, plan: .rest)
    package static let fields: [Field<Weekday>] =
      [Field("weekday", \.weekday)] + Field.inlining(\.plan) + [Field("coveredBy", \.coveredBy)]

    package var weekday: Day.Weekday
    package var plan: DayPlan
    /// The earlier weekday whose fast is planned to last through this one.
    package var coveredBy: Day.Weekday?
  }

  /// Rest dates that follow each other.
  package struct Rest: Fielded {
    package static let blank = Rest(from: Day(number: 0), to: Day(number: 0))
    package static let fields: [Field<Rest>] = [Field("from", \.from), Field("to", \.to)]

    var from: Day
    var to: Day

    package var days: ClosedRange<Day> { from...max(from, to) }
  }

  package static let blank = PlanOverview()
  package static let fields: [Field<PlanOverview>] = [
    Field("weeks", \.weeks), Field("rest", \.rest), Field("next", \.next),
  ]

  /// The one that is in force, and then each that follows.
  package var weeks: [Week] = []
  package var rest: [Rest] = []
  package var next: NextFast?
}

/// The `plan` query.
struct PlanQuestion: StateQuestion {
  private static let from = Parameter<Day>(
    "from", .nearDay, help: "The day to begin with; the plan's today unless given.")

  static let query = Query(
    "plan",
    summary: """
      The weekly plan that is in force and each that follows, as `weeks`, the `rest` dates, and the \
      `next` planned fast.
      """,
    parameters: [from] + Viewpoint.parameters
  ) { arguments in
    try PlanQuestion(first: arguments[from], viewpoint: Viewpoint(arguments))
  }

  let first: Day?
  let viewpoint: Viewpoint

  func answer(from state: State, at stamp: Stamp) -> PlanOverview {
    let plan = state.plan
    let first = first ?? plan.today(at: stamp)
    let weeks = ([first] + plan.changeDays.filter { $0 > first }).map { day in
      PlanOverview.Week(from: day, days: plan.weekdays(asOf: day))
    }
    let sameWeeks = weeks.runs { earlier, later in earlier.days == later.days }
    return PlanOverview(
      weeks: sameWeeks.compactMap(\.first),
      rest: state.rests(from: first), next: state.nextFast(at: stamp))
  }
}

extension State {
  /// The rests that are not over before that day. One that has begun is there whole.
  func rests(from first: Day) -> [PlanOverview.Rest] {
    let days = records(RestDay.self).ordered(by: RestDay.byDay).map(\.day)
    let rests = days.runs { earlier, later in later - earlier <= 1 }.map { run in
      PlanOverview.Rest(from: run[0], to: run[run.count - 1])
    }
    return rests.filter { $0.to >= first }
  }
}

extension Plan {
  fileprivate func weekdays(asOf day: Day) -> [PlanOverview.Weekday] {
    Day.Weekday.allCases.compactMap { weekday in
      guard let planned = weekly(weekday, asOf: day) else { return nil }
      let distance = (1..<Day.daysPerWeek).last { distance in
        let earlier = weekly(weekday.adding(-distance), asOf: day)
        return earlier.map { fast(as: $0, covers: planned, daysLater: distance) } ?? false
      }
      return PlanOverview.Weekday(
        weekday: weekday, plan: planned, coveredBy: distance.map { weekday.adding(-$0) })
    }
  }

  /// Whether a fast that starts on time, and ends at its goal, covers a later day.
  private func fast(as planned: DayPlan, covers later: DayPlan, daysLater: Int) -> Bool {
    guard let start = planned.start, let goal = planned.goal, goal >= Day.length else {
      return false
    }
    let anyDay = Day(number: 0)
    let end = time(start, on: anyDay).seconds + goal
    return end > coveredAfter(anyDay + daysLater, planned: later)
  }
}
