/// One kind of measurement over some days: its trend to draw, and its latest readings to list.
struct ReadingSeries: Fielded {
  /// A reading, with its amount in words and in the unit that its kind is shown in.
  struct Listed: Fielded {
    static let blank = Listed(reading: .blank, text: "", isOutlier: false)
    static let fields: [Field<Listed>] = [
      Field("reading", \.reading), Field("text", \.text), Field("isOutlier", \.isOutlier),
    ]

    var reading: Reading
    var text: String
    var isOutlier: Bool
  }

  /// A year still has a point for each day.
  private static let mostPoints = 366

  static let blank = ReadingSeries()
  static let fields: [Field<ReadingSeries>] = [
    Field("unit", \.unit), Field("lines", \.lines), Field("trendText", \.trendText),
    Field("changeText", \.changeText), Field("perWeekText", \.perWeekText),
    Field("count", \.count), Field("readings", \.readings),
  ]

  var unit: String?
  /// One for each stretch between gaps.
  var lines: [[Trend.Point]] = []
  /// The trend on its last day, how far it has moved since its first, and by how much in a week.
  var trendText: String?
  var changeText: String?
  var perWeekText: String?
  /// How many readings the days have.
  var count = 0
  /// Oldest first.
  var readings: [Listed] = []
}

extension ReadingSeries {
  init(of kind: String, on days: DayRange, limit: Int, in state: State, at stamp: Stamp) throws {
    let trend = try TrendQuestion(kind: kind, unit: nil, days: days).answer(from: state, at: stamp)
    unit = trend.unit
    lines = Self.lines(through: trend.days.filter { point in point.trend != nil })

    let smoothed = trend.days.compactMap(\.trend)
    trendText = smoothed.last.map { latest in Amount(latest, unit: trend.unit).roughText }
    if smoothed.count > 1, let first = smoothed.first, let last = smoothed.last {
      changeText = Amount(last - first, unit: trend.unit).signedText
    }
    perWeekText = trend.change?.perWeek.map { slope in Amount(slope, unit: trend.unit).signedText }

    let all = state.latestReadings(of: kind, on: days, limit: .max)
    count = all.count
    readings = all.suffix(limit).map { reading in
      Listed(
        reading: reading, text: reading.amount.text(in: trend.unit),
        isOutlier: trend.outliers.contains(reading.number))
    }
  }

  /// Where there are too many days, each line keeps its ends and evenly spaced days between them.
  private static func lines(through points: [Trend.Point]) -> [[Trend.Point]] {
    let step = (points.count - 1) / mostPoints + 1
    return Stretches(points.map(\.day)).ranges.map { stretch in
      let kept = stretch.filter { position in
        (position - stretch.lowerBound).isMultiple(of: step) || position == stretch.last
      }
      return kept.map { position in points[position] }
    }
  }
}
