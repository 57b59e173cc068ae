/// The fasts and weights of some days, or of all.
package struct Report: Fielded {
  package static let blank = Report()
  package static let fields: [Field<Report>] = [
    Field("statistics", \.statistics), Field("history", \.history), Field("weights", \.weights),
    Field("lengths", \.lengths), Field("chartFrom", \.chartFrom), Field("chartTo", \.chartTo),
  ]

  package var statistics = Statistics.blank
  package var history = History()
  package var weights = Trend.blank
  package var lengths: [LengthTrend] = []
  /// The days to draw: those asked for, without any before the very first record or after the last.
  package var chartFrom: Day?
  package var chartTo: Day?

  package var fasts: [Fast] { history.finished.map(\.fast) }
}

/// The `report` query.
struct ReportQuestion: StateQuestion {
  static let query = Query(
    "report",
    summary: """
      The `statistics`, `history` and `weights` of some days, as their own queries give them, the \
      trends of the `lengths`, and the days to draw, `chartFrom` and `chartTo`.
      """,
    parameters: [DayRange.from, DayRange.to] + Viewpoint.parameters
  ) { arguments in
    try ReportQuestion(range: DayRange(arguments), viewpoint: Viewpoint(arguments))
  }

  let range: DayRange
  let viewpoint: Viewpoint

  func answer(from state: State, at stamp: Stamp) throws -> Report {
    let statistics = StatisticsQuestion(days: range, callersTime: nil)
    let history = HistoryQuestion(
      timer: GoalTimer.fast, days: range, limit: .max, includesRunning: false)
    let weights = TrendQuestion.weights(on: range)
    var report = try Report(
      statistics: statistics.answer(from: state, at: stamp),
      history: history.answer(from: state, at: stamp),
      weights: weights.answer(from: state, at: stamp))

    report.lengths = LengthTrend.all(of: report.fasts)

    let recorded = state.daysWithFastOrWeight
    guard recorded.contains(where: range.contains), let first = recorded.min(),
      let last = recorded.max()
    else { return report }
    report.chartFrom = max(first, range.days.lowerBound)
    report.chartTo = min(last, range.days.upperBound)
    return report
  }
}

/// The `years` query.
struct YearsQuestion: StateQuestion {
  static let query = Query(
    "years", summary: "The years that have a fast or a weight, oldest first."
  ) { _ in
    YearsQuestion()
  }

  func answer(from state: State, at stamp: Stamp) -> [Int] {
    Set(state.daysWithFastOrWeight.map(\.year)).sorted()
  }
}

extension State {
  /// In no order, and with repeats.
  fileprivate var daysWithFastOrWeight: [Day] {
    let fastDays = history.ordered(by: Fast.fastsByEnd).map(\.localEnd.day)
    return fastDays + readings(of: Quantity.weight.rawValue).map(\.local.day)
  }
}
