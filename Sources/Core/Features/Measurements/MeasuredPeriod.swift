/// One kind's readings over some days, without their outliers.
package struct MeasuredPeriod: Fielded {
  package static let blank = MeasuredPeriod()
  package static let fields: [Field<MeasuredPeriod>] = [
    Field("period", \.name, sparse: true), Field("unit", \.unit), Field("count", \.count),
    Field("average", \.average), Field("lowest", \.lowest), Field("highest", \.highest),
    Field("trend", \.trend), Field("change", \.change),
  ]

  /// As in `2026-W09`, if the days are a period that was asked for by its unit.
  package var name: String?
  package var unit: String?
  /// How many readings there are.
  package var count = 0
  /// These three are over the days' values, so a day counts once.
  package var average = 0.0
  package var lowest = 0.0
  package var highest = 0.0
  /// The trend on its last day with a reading.
  package var trend = 0.0
  /// By how much the average is above that of the period before, if that has one.
  package var change: Double?

  package func text(of value: Double) -> String {
    Amount(value, unit: unit).roughText
  }

  package var changeText: String? { change.map { Amount($0, unit: unit).signedText } }
}

extension MeasuredPeriod {
  /// `before` are the days of the period before. It is `nil` if no day has a sound reading.
  init?(of points: [Trend.Point], before: [Trend.Point], unit: String?) {
    let sound = points.filter { $0.trend != nil }
    let values = sound.map(\.value)
    guard let average = values.mean, let lowest = values.min(), let highest = values.max(),
      let trend = sound.last?.trend
    else { return nil }

    let earlierAverage = before.filter { $0.trend != nil }.map(\.value).mean
    self.init(
      unit: unit, count: points.map(\.count).reduce(0, +), average: average, lowest: lowest,
      highest: highest, trend: trend, change: earlierAverage.map { average - $0 })
  }
}

/// The `measurement.periods` query.
struct MeasuredPeriodsQuestion: StateQuestion {
  private static let by = Parameter<CalendarUnit>(
    "by", .choice(CalendarUnit.allCases.map(\.rawValue)), help: "How long a period is.")

  static let query = Query(
    "measurement.periods",
    summary: """
      A kind's latest periods, oldest first, each with the `average`, `lowest` and `highest` of its \
      days, its last `trend`, and the average's `change` from the period before.
      """,
    parameters: [
      MeasurementsFeature.kind.required, by.required, DayRange.from, DayRange.to, Parameter.limit,
    ]
  ) { arguments in
    try MeasuredPeriodsQuestion(
      kind: arguments.require(MeasurementsFeature.kind), unit: arguments.require(by),
      days: DayRange(arguments), limit: arguments[.limit] ?? .max)
  }

  let kind: String
  let unit: CalendarUnit
  let days: DayRange
  let limit: Int

  func answer(from state: State, at stamp: Stamp) throws -> [MeasuredPeriod] {
    let trend = try TrendQuestion(kind: kind, unit: nil, days: .all).answer(from: state, at: stamp)
    let byPeriod = Dictionary(grouping: trend.days) { unit.days(around: $0.day) }
    let asked = trend.days.filter { days.contains($0.day) }
    let periods = asked.sortedGroups { unit.days(around: $0.day).lowerBound }

    return periods.suffix(limit).compactMap { firstDay, points in
      let before = byPeriod[unit.days(around: firstDay + -1)] ?? []
      var period = MeasuredPeriod(of: points, before: before, unit: trend.unit)
      period?.name = unit.name(around: firstDay)
      return period
    }
  }
}
