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
    let question = try PeriodsQuestion(
      unit: arguments.require(by), timer: arguments.timer, days: DayRange(arguments),
      limit: arguments[.limit] ?? .max)
    return .state(question)
  }

  let unit: CalendarUnit
  let timer: String
  let days: DayRange
  let limit: Int

  package func answer(from state: State, at stamp: Stamp) -> JSON {
    // After travel, a fast that ended later can belong to an earlier day.
    let runsByFirstDay = Dictionary(grouping: state.runs(of: timer, endedOn: days)) { run in
      unit.days(around: run.localEnd.day).lowerBound
    }
    let oldestFirst = runsByFirstDay.sorted { left, right in left.key < right.key }
    let rows = oldestFirst.suffix(limit).map { firstDay, runs in
      let totals = Totals(runs)
      var times = UsualTimes()
      for run in runs { times.add(run) }
      let row = times.added(to: totals.json(about: "period", unit.name(around: firstDay)))
      let period = unit.days(around: firstDay)
      return row.with("change", state.change(of: totals, timer: timer, on: period))
    }
    return .array(rows)
  }
}
