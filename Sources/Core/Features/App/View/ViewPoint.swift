/// One day of a measurement's trend.
struct ViewPoint: Fielded {
  static let blank = ViewPoint(count: 0, value: 0, trend: 0, beginsLine: false)
  static let fields: [Field<ViewPoint>] = [
    Field("count", \.count), Field("value", \.value), Field("trend", \.trend),
    Field("beginsLine", \.beginsLine, sparse: true),
  ]

  var count: Int
  var value: Double
  var trend: Double
  /// Whether a gap lies before it.
  var beginsLine: Bool
}

/// One kind of measurement, with what is said of it over each range that the page offers.
struct ViewKind: Fielded {
  static let blank = ViewKind(kind: .blank)
  static let fields: [Field<ViewKind>] =
    Field.inlining(\.kind) + [Field("firstDay", \.firstDay), Field("ranges", \.ranges)]

  var kind: KindSummary
  var firstDay: Day?
  /// By the number of days, and `all`. Their lines and readings are in the tables.
  var ranges = Keyed<ReadingSeries>()
}

extension AppView.Tables {
  private static let rangeLengths = [30, 90, 365]
  private static let readingsPerKind = 30

  mutating func addMeasurements(from state: State, at stamp: Stamp) throws {
    let kinds = MeasurementKindsQuestion().answer(from: state, at: stamp)
    let inUse = kinds.sorted { first, second in first.priority > second.priority }
    var listed: [ReadingSeries.Listed] = []
    for kind in inUse.prefix(Limit.viewKinds) {
      let name = kind.latest.kind
      func series(lastDays: Int, limit: Int) throws -> ReadingSeries {
        let days = DayRange((stamp.today + (1 - lastDays))...stamp.today)
        var series = try ReadingSeries(of: name, on: days, limit: limit, in: state, at: stamp)
        listed += series.readings.reversed()
        series.lines = []
        series.readings = []
        return series
      }

      var shown = ViewKind(kind: kind, firstDay: state.firstRecordedDay(of: name))
      shown.kind.latest.note = nil
      shown.ranges.rows = try Self.rangeLengths.map { length in
        (String(length), try series(lastDays: length, limit: 0))
      }
      let whole = try series(lastDays: Limit.viewDays, limit: Self.readingsPerKind)
      shown.ranges.rows.append(("all", whole))
      summary.kinds.append(shown)
      try addPoints(of: name, from: state, at: stamp)
    }
    let fitting = listed.fitting(into: Limit.viewTextBytes)
    readings = Keyed(fitting.map { listed in (listed.reading.id, listed) })
  }

  /// Only the weight has all its days. Each other kind would cost as much again.
  private mutating func addPoints(of kind: String, from state: State, at stamp: Stamp) throws {
    let dayCount = Quantity(named: kind) == .weight ? Limit.viewDays : 2 * 366
    let firstYear = CalendarUnit.year.days(around: stamp.today + -dayCount)
    let question = TrendQuestion(kind: kind, unit: nil, days: DayRange(from: firstYear.lowerBound))
    let days = try question.answer(from: state, at: stamp).days.filter { day in day.trend != nil }
    let firsts = Set(Stretches(days.map(\.day)).ranges.map(\.lowerBound))
    for (position, day) in days.enumerated() {
      let point = ViewPoint(
        count: day.count, value: day.value.forChart, trend: (day.trend ?? day.value).forChart,
        beginsLine: firsts.contains(position))
      points.rows.append(("\(day.day) \(kind.lowercased())", point))
    }
  }
}

extension KindSummary {
  /// The weight comes first, and then what was measured last.
  fileprivate var priority: Int {
    latest.quantity == .weight ? .max : latest.at.seconds
  }
}

extension Double {
  /// Further digits would not show, and would not compress.
  fileprivate var forChart: Double {
    guard magnitude >= 1, magnitude < 1e12 else { return self }
    return (self * 100).rounded() / 100
  }
}
