import Core

/// The lengths of the fasts, and below them the weights, over the same days.
struct TrendFigures {
  /// The steps of the axis of lengths, in hours.
  private static let hourSteps: [Double] = [1, 2, 4, 6, 12, 24, 48]
  /// A rare long fast must not flatten all others. So the axis may end below this part of the
  /// fasts, where those are more than `rareRatio` times as long as any of the rest.
  private static let rarePart: Double = 0.01
  private static let rareRatio: Double = 1.5

  let time: TimeAxis
  /// In the order in which they ended.
  let fasts: [Fast]
  let weights: Trend

  var html: String {
    (fasts.isEmpty ? "" : lengthChart) + (weights.days.isEmpty ? "" : weightChart)
  }

  private var lengthChart: String {
    // Over several years, the average of a week's fasts would be as restless as the fasts.
    let averagedCount = time.days.upperBound - time.days.lowerBound > 366 ? 30 : 7
    let sorted = fasts.map(Self.hours).sorted()
    let longestUsual = sorted.dropLast(Int(Double(sorted.count) * Self.rarePart)).last ?? 0
    let axis = ValueAxis(
      sorted.filter { $0 <= longestUsual * Self.rareRatio }, steps: Self.hourSteps)
    let dots = fasts.map { fast in
      ChartFigure.Dot(
        day: fast.localEnd.day, value: Self.hours(of: fast),
        cssClass: fast.meetsGoal ? "met" : "other",
        title: "\(fast.localEnd.day): \(Length.span(fast.length))")
    }
    let figure = ChartFigure(
      time: time, values: axis, label: { $0.text(decimals: 0...1) + "h" }, dots: dots,
      lines: averages(of: averagedCount), description: "The length of each fast")

    var legend =
      "Filled dots met their goal. The line is the average of the last \(averagedCount) fasts."
    let aboveCount = sorted.count { $0 > axis.top }
    if aboveCount > 0 {
      legend += " \(aboveCount.counted("longer fast is", "longer fasts are")) drawn at the top."
    }
    return "<h3>Length of fasts</h3>\n\(figure.html)<p>\(legend)</p>\n"
  }

  private func averages(of count: Int) -> [[(day: Day, value: Double)]] {
    let byDay = fasts.sorted { first, second in first.localEnd.day < second.localEnd.day }
    return Stretches(byDay.map(\.localEnd.day)).ranges.map { range in
      range.map { position in
        let hours = byDay[range.lowerBound...position].suffix(count).map(Self.hours)
        return (byDay[position].localEnd.day, hours.reduce(0, +) / Double(hours.count))
      }
    }
  }

  private var weightChart: String {
    let dots = weights.days.map { point in
      ChartFigure.Dot(
        day: point.day, value: point.value, cssClass: point.trend == nil ? "other" : "weight",
        title: "\(point.day): \(Amount(point.value, unit: weights.unit).roughText)")
    }
    let figure = ChartFigure(
      time: time, values: weights.axis, label: weights.label, dots: dots, lines: weights.stretches,
      description: "The weight on each day")
    var legend = "The line is a smoothed trend."
    if weights.days.contains(where: { $0.trend == nil }) {
      legend += " Open dots lie far from the others, and are left out of it."
    }
    return "<h3>Weight in \(weights.unit ?? "")</h3>\n\(figure.html)<p>\(legend)</p>\n"
  }

  private static func hours(of fast: Fast) -> Double {
    Double(fast.length) / Double(Length.hour)
  }
}
