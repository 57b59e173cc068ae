/// How a trend has moved over its last four weeks, or over a longer range that was asked for.
package struct TrendChange: Fielded, Equatable {
  fileprivate static let recentDays = 4 * Day.daysPerWeek

  package static let blank = TrendChange(from: Day(number: 0), to: Day(number: 0))
  package static let fields: [Field<TrendChange>] = [
    Field("from", \.from), Field("to", \.to), Field("earlier", \.earlier),
    Field("latest", \.latest), Field("perWeek", \.perWeek),
  ]

  package var from: Day
  var to: Day
  /// The trend on those two days.
  package var earlier = 0.0
  package var latest = 0.0
  /// The slope of the values between them. A few days are too little to tell it.
  package var perWeek: Double?

  /// As in "81.2 kg, -0.35 kg a week".
  package func text(in unit: String?) -> String {
    let trend = Amount(latest, unit: unit).roughText
    guard let perWeek else { return trend }
    return "\(trend), \(Amount(perWeek, unit: unit).perWeekText)"
  }
}

extension TrendChange {
  /// Takes the days up to the last one that is asked about, oldest first.
  init?(over points: [Trend.Point], from first: Day?, longestPause: Int) {
    let stretches = Stretches(points.map(\.day), longestPause: longestPause)
    guard let last = points.last, let stretch = stretches.ranges.last else { return nil }
    // What lies before a gap is not recent.
    let fourWeeksBack = stretch.last { last.day - points[$0].day >= Self.recentDays }
    let firstAsked = first.flatMap { day in points.firstIndex { $0.day >= day } }
    let compared = points[min(fourWeeksBack ?? stretch.lowerBound, firstAsked ?? .max)...]
    guard let start = compared.first, start.day < last.day, let earlier = start.trend,
      let latest = last.trend
    else { return nil }

    self.init(from: start.day, to: last.day, earlier: earlier, latest: latest)
    guard last.day - start.day >= Day.daysPerWeek else { return }
    perWeek = Self.slope(of: compared) * Double(Day.daysPerWeek)
  }

  /// The change per day, by least squares. The trend's own ends lag, and would understate it.
  private static func slope(of points: ArraySlice<Trend.Point>) -> Double {
    let days = points.map { Double($0.day.number) }
    let meanDay = days.reduce(0, +) / Double(days.count)
    let distances = days.map { $0 - meanDay }
    let covariance = zip(distances, points).map { distance, point in distance * point.value }
    return covariance.reduce(0, +) / distances.map { $0 * $0 }.reduce(0, +)
  }
}

extension State {
  /// The change that the trend of all weights has, from only as many of them as bear on it.
  ///
  /// Smoothing four years of weights would take three quarters of the time for the day's view.
  var recentWeightChange: TrendChange? {
    let kind = Quantity.weight.rawValue
    let days = readings(of: kind).map(\.local.day).sorted()
    // The trend ends before the latest readings if those are outliers.
    guard let end = days.suffix(Outliers.neighbourCount).first else { return nil }

    // It needs the first day that is compared, those that smooth it, and the neighbours that judge
    // those.
    let pause = Stretches(days).longestPause
    let smoothedFrom = end + -(TrendChange.recentDays + 2 * pause)
    let first =
      days.prefix { $0 < smoothedFrom }.suffix(Outliers.neighbourCount).first ?? smoothedFrom
    let recent = readings(of: kind, in: DayRange(from: first).instants).oldestFirst
    let unit = preferences.measurements.unit(of: kind)
    return Trend(recent, unit: unit, on: .all, longestPause: pause).change
  }
}
