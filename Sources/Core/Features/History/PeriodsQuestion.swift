/// The `periods` query: the totals of each day, week, month or year.
package struct PeriodsQuestion: StateQuestion {
  package static let units: [CalendarUnit] = [.day, .week, .month, .year]

  private static let unitNames: [String] = units.map(\.rawValue)
  private static let by: Parameter<CalendarUnit> = Parameter(
    "by", .choice(unitNames), help: "How long a period is. Weeks are those of ISO 8601.",
    schema: ["enum": unitNames.json]
  ) { json in
    guard let unit = units.first(where: { $0.rawValue == json.string }) else {
      throw json.isNot(unitNames.listed("or"))
    }
    return unit
  }

  static let query: Query = Query(
    "periods",
    summary: """
      Totals for the latest periods in which a run ended, oldest first, each with its `usualStart`, \
      `usualEnd` and its `change` from the period before.
      """,
    parameters: [by.required, Parameter.timer, DayRange.from, DayRange.to, Parameter.limit]
  ) { arguments in
    try PeriodsQuestion(
      unit: arguments.require(by), timer: arguments.timer, days: DayRange(arguments),
      limit: arguments[.limit] ?? .max)
  }

  let unit: CalendarUnit
  let timer: String
  let days: DayRange
  let limit: Int

  package func answer(from state: State, at stamp: Stamp) throws -> [Period] {
    try state.checkKnown(timer: timer)
    // After travel, a fast that ended later can belong to an earlier day.
    let runsByFirstDay = Dictionary(grouping: state.runs(of: timer, endedOn: days)) { run in
      unit.days(around: run.localEnd.day).lowerBound
    }
    let oldestFirst = runsByFirstDay.sorted { left, right in left.key < right.key }
    return oldestFirst.suffix(limit).map { firstDay, runs in
      let totals = Totals(runs)
      return Period(
        name: unit.name(around: firstDay), totals: totals, usualTimes: UsualTimes(of: runs),
        change: state.change(of: totals, timer: timer, on: unit.days(around: firstDay)))
    }
  }
}

/// The totals of one day, week, month or year.
package struct Period: Fielded {
  package static let blank = Period(name: "", totals: .blank, usualTimes: .blank)
  package static let fields: [Field<Period>] =
    [Field("period", \.name)] + Field.inlining(\.totals) + Field.inlining(\.usualTimes) + [
      Field("change", \.change)
    ]

  /// As in `2026-W09`, `2026-03` or `2026`.
  package var name: String
  package var totals: Totals
  package var usualTimes: UsualTimes
  package var change: PeriodChange?
}
