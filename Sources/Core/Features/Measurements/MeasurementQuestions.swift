/// The `measurements` query.
struct MeasurementsQuestion: StateQuestion {
  static let query: Query = Query(
    "measurements", summary: "The latest readings of one kind or of all, oldest first.",
    parameters: [MeasurementsFeature.kind, DayRange.from, DayRange.to, Parameter.limit]
  ) { arguments in
    try MeasurementsQuestion(
      kind: arguments[MeasurementsFeature.kind], days: DayRange(arguments),
      limit: arguments[.limit] ?? .max)
  }

  let kind: String?
  let days: DayRange
  let limit: Int

  /// Only weights have an index of their own.
  func isQuick(in state: State) -> Bool {
    limit <= State.fewRecords && (kind == nil || kind == Quantity.weight.rawValue)
  }

  func answer(from state: State, at stamp: Stamp) -> [Reading] {
    state.latestReadings(of: kind, on: days, limit: limit)
  }
}

extension State {
  /// The latest readings of one kind or of all, oldest first.
  func latestReadings(of kind: String?, on days: DayRange = .all, limit: Int) -> [Reading] {
    // The index does not order the readings of one second, so the limit waits for the last of them.
    var latest: [Reading] = []
    for reading in readings(of: kind, in: days.instants, reversed: true)
    where days.contains(reading.local.day) {
      if latest.count >= limit, reading.at != latest.last?.at { break }
      latest.append(reading)
    }
    return Array(latest.oldestFirst.suffix(limit))
  }
}

/// The `measurement.trend` query.
struct TrendQuestion: StateQuestion {
  private static let unit: Parameter<String> = .name(
    "unit", help: "The unit of the answer; the one that the kind is shown in unless given.")

  static let query: Query = Query(
    "measurement.trend",
    summary: """
      A kind's `days`, each with its `value` and its smoothed `trend`, its `outliers`, and the \
      trend's `change` over the last four weeks, or from an earlier first day.
      """,
    parameters: [MeasurementsFeature.kind.required, unit, DayRange.from, DayRange.to]
  ) { arguments in
    try TrendQuestion(
      kind: arguments.require(MeasurementsFeature.kind), unit: arguments[unit],
      days: DayRange(arguments))
  }

  let kind: String
  let unit: String?
  let days: DayRange

  static func weights(on days: DayRange) -> TrendQuestion {
    TrendQuestion(kind: Quantity.weight.rawValue, unit: nil, days: days)
  }

  func answer(from state: State, at stamp: Stamp) throws -> Trend {
    // All readings count, so that a day's trend is the same in any range.
    let readings = state.readings(of: kind).oldestFirst
    let chosen = try unit.map { try Quantity(named: kind)?.unit(spelled: $0).rawValue ?? $0 }
    let usual = state.preferences.measurements.unit(of: kind) ?? readings.compactMap(\.unit).last
    return Trend(readings, unit: chosen ?? usual, on: days)
  }
}

/// The `measurement.kinds` query.
struct MeasurementKindsQuestion: StateQuestion {
  static let query: Query = Query(
    "measurement.kinds", summary: "Each `kind` that has readings, with its `count` and `latest`."
  ) { _ in MeasurementKindsQuestion() }

  func answer(from state: State, at stamp: Stamp) -> [KindSummary] {
    let byName = state.measurements.oldestFirst.sortedGroups { $0.kind.lowercased() }
    return byName.compactMap { _, readings in
      readings.last.map { latest in KindSummary(count: readings.count, latest: latest) }
    }
  }
}

/// One kind of measurement that has readings.
package struct KindSummary: Fielded {
  package static let blank = KindSummary(count: 0, latest: .blank)
  package static let fields: [Field<KindSummary>] = [
    Field(derived: "kind") { $0.latest.kind }, Field("count", \.count), Field("latest", \.latest),
  ]

  package var count: Int
  package var latest: Reading
}
