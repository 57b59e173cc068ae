/// What runs can be grouped by.
package enum Grouping: String, Coded, CaseIterable {
  case day
  case week
  case month
  case year
  case goal
  case weekday

  /// `nil` if the groups are no periods.
  package var unit: CalendarUnit? { CalendarUnit(rawValue: rawValue) }
}

/// The `periods` query: the totals of each day, week, month or year, or of each goal or weekday.
struct PeriodsQuestion: StateQuestion {
  private static let by = Parameter<Grouping>(
    "by", .choice(Grouping.allCases.map(\.rawValue)),
    help: "What makes a row. Weeks are those of ISO 8601, and a weekday is that of the start.")

  static let query = Query(
    "periods",
    summary: """
      Totals for the latest periods in which a run ended, oldest first, each with its `usualStart`, \
      `usualEnd` and its `change` from the period before. By goal or weekday, a row has that in \
      place of `period`.
      """,
    parameters: [by.required, Parameter.timer, DayRange.from, DayRange.to, Parameter.limit]
  ) { arguments in
    try PeriodsQuestion(
      grouping: arguments.require(by), timer: arguments.timer, days: DayRange(arguments),
      limit: arguments[.limit] ?? .max)
  }

  let grouping: Grouping
  let timer: String
  let days: DayRange
  let limit: Int

  func answer(from state: State, at stamp: Stamp) throws -> [Period] {
    try state.checkKnown(timer: timer)
    let runs = Array(state.runs(of: timer, endedOn: days))
    if let unit = grouping.unit { return periods(of: runs, by: unit, in: state) }
    let rows = grouping == .goal ? Period.byGoal(runs) : weekdays(of: runs, in: state)
    return Array(rows.prefix(limit))
  }

  private func periods(of runs: [Fast], by unit: CalendarUnit, in state: State) -> [Period] {
    // After travel, a fast that ended later can belong to an earlier day.
    let periods = runs.sortedGroups { unit.days(around: $0.localEnd.day).lowerBound }
    return periods.suffix(limit).map { firstDay, runs in
      var period = Period(of: runs)
      period.name = unit.name(around: firstDay)
      period.change = state.change(of: period.totals, timer: timer, on: unit.days(around: firstDay))
      return period
    }
  }

  /// A fast has the weekday that the plan gives it, so a start at 00:30 is the evening before's.
  private func weekdays(of runs: [Fast], in state: State) -> [Period] {
    let plan = state.plan
    let weekdays = runs.sortedGroups { run in
      (run.isFast ? plan.day(of: run.localStart) : run.localStart.day).weekday
    }
    return weekdays.map { position, runs in
      var row = Period(of: runs)
      row.weekday = Day.Weekday.allCases[position]
      return row
    }
  }
}

/// The totals of one day, week, month or year, or of the runs with one goal or weekday.
package struct Period: Fielded, Equatable {
  package static let blank = Period(of: [])
  package static let fields: [Field<Period>] =
    [
      Field("period", \.name, sparse: true), Field("goal", \.goal, sparse: true),
      Field("weekday", \.weekday, sparse: true),
    ] + Field.inlining(\.totals) + Field.inlining(\.usualTimes) + [
      Field("change", \.change), Field("mixesGoals", \.mixesGoals, sparse: true),
    ]

  /// As in `2026-W09`, `2026-03` or `2026`.
  var name: String?
  package var goal: Int?
  var weekday: Day.Weekday?
  package var totals: Totals
  package var usualTimes: UsualTimes
  package var change: PeriodChange?
  /// Whether its goals differ so much that its average is a length which no run aimed at.
  package var mixesGoals: Bool

  /// What tells it from the other rows, as in `2026-03`, `Sun` or `16h`.
  package var title: String { name ?? weekday?.shortName ?? goal.map(Length.text) ?? "none" }

  init(of runs: [Fast]) {
    totals = Totals(runs)
    usualTimes = UsualTimes(of: runs)
    mixesGoals = runs.mixGoals
  }

  /// A row for each goal, the shortest first. The runs that had none come last.
  static func byGoal(_ runs: [Fast]) -> [Period] {
    runs.groupedByGoal.map { runs in
      var row = Period(of: runs)
      row.goal = runs.first?.goal
      return row
    }
  }
}

extension [Fast] {
  /// Whether the longest goal is more than a quarter longer than the shortest. So 16 and 20 hours
  /// still have a common average, and 16 and 23 have none.
  var mixGoals: Bool {
    let goals = compactMap(\.goal)
    guard let shortest = goals.min(), let longest = goals.max() else { return false }
    return 4 * longest > 5 * shortest
  }

  var groupedByGoal: [[Fast]] { sortedGroups { $0.goal ?? .max }.map(\.value) }
}
