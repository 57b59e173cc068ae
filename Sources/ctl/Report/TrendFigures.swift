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
  let lengths: [LengthTrend]
  let weights: Trend

  var html: String {
    (fasts.isEmpty ? "" : lengthChart) + (weights.days.isEmpty ? "" : weightChart)
  }

  private var lengthChart: String {
    let sorted = fasts.map(\.length).map(Self.hours).sorted()
    let longestUsual = sorted.dropLast(Int(Double(sorted.count) * Self.rarePart)).last ?? 0
    let axis = ValueAxis(
      sorted.filter { $0 <= longestUsual * Self.rareRatio }, steps: Self.hourSteps)
    let dots = fasts.map { fast in
      ChartFigure.Dot(
        day: fast.localEnd.day, value: Self.hours(fast.length),
        cssClass: fast.meetsGoal ? "met" : "other",
        title: "\(fast.localEnd.day): \(Length.span(fast.length))")
    }
    let lines = lengths.flatMap(\.lines).map { line in
      line.map { (day: $0.day, value: Self.hours($0.seconds)) }
    }
    let figure = ChartFigure(
      time: time, values: axis, label: { $0.text(decimals: 0...1) + "h" }, dots: dots,
      lines: lines, description: "The length of each fast")

    var legend = "Filled dots met their goal." + legendOfLines
    let aboveCount = sorted.count { $0 > axis.top }
    if aboveCount > 0 {
      legend += " \(aboveCount.counted("longer fast is", "longer fasts are")) drawn at the top."
    }
    return "<h3>Length of fasts</h3>\n\(figure.html)<p>\(legend)</p>\n"
  }

  private var legendOfLines: String {
    guard let window = lengths.first?.window else { return "" }
    let goals = lengths.compactMap(\.goal).listed(atMost: 6, naming: Length.text)
    guard !goals.isEmpty else { return " The line is the median of the last \(window) fasts." }
    return " Each line is the median of the last \(window) fasts with one goal: \(goals)."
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

  private static func hours(_ seconds: Int) -> Double {
    Double(seconds) / Double(Length.hour)
  }
}
