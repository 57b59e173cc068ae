import Core

/// A dot for the length of each fast in a year, and a line for their moving average.
struct TrendFigure {
  private static let height: Int = 192
  private static let plotRight: Int = 890
  private static let plotBottom: Int = 170
  private static let plotHeight: Int = 160
  private static let monthBaseline: Int = 188
  /// Lowers a label so that its middle is level with its grid line.
  private static let labelDrop: Int = 4
  private static let gridIntervals: Int = 4
  /// The axis ends at a multiple of this many hours, from one day up to one week.
  private static let axisStep: Int = 12
  private static let axisHours: ClosedRange<Int> = 24...168
  private static let averagedFasts: Int = 7

  private let year: ReportYear
  private let fasts: [Fast]
  /// The hours at the top of the axis. A longer fast is drawn there too.
  private let topHours: Int

  /// Takes fasts in the order in which they ended.
  init(year: ReportYear, fasts: [Fast]) {
    self.year = year
    self.fasts = fasts
    let longestHours = fasts.map(\.length).reduce(0, max) / Length.hour
    let nextStepUp = (longestHours / Self.axisStep + 1) * Self.axisStep
    topHours = nextStepUp.clamped(to: Self.axisHours)
  }

  var html: String {
    let marks = grid + dots + [averageLine] + monthLabels
    return SVG.figure(marks, height: Self.height, description: "The length of each fast")
      + "<p>Filled dots met their goal. The line is the average of the last seven fasts.</p>"
  }

  private var grid: [String] {
    stride(from: 0, through: topHours, by: topHours / Self.gridIntervals).map { hours in
      let level = y(ofLength: hours * Length.hour)
      let line = """
        <line x1="\(SVG.leftMargin)" x2="\(Self.plotRight)" y1="\(level)" y2="\(level)"/>
        """
      return line + SVG.text("\(hours)h", x: 0, y: level + Self.labelDrop)
    }
  }

  private var dots: [String] {
    fasts.map { fast in
      let cssClass = fast.meetsGoal ? "met" : "other"
      return """
        <circle class="\(cssClass)" \
        cx="\(x(of: fast.localEnd.day))" cy="\(y(ofLength: fast.length))" r="2.5"/>
        """
    }
  }

  private var averageLine: String {
    let points = fasts.enumerated().map { index, fast in
      let lengths = fasts[...index].suffix(Self.averagedFasts).map(\.length)
      let average = lengths.reduce(0, +) / lengths.count
      return "\(x(of: fast.localEnd.day)),\(y(ofLength: average))"
    }
    return "<polyline points=\"\(points.joined(separator: " "))\"/>"
  }

  private var monthLabels: [String] {
    year.monthStarts.map { day in SVG.text(day.monthName, x: x(of: day), y: Self.monthBaseline) }
  }

  private func x(of day: Day) -> Int {
    let plotWidth = Self.plotRight - SVG.leftMargin
    return SVG.leftMargin + (day - year.first) * plotWidth / (year.last - year.first)
  }

  private func y(ofLength seconds: Int) -> Int {
    let topSeconds = topHours * Length.hour
    return Self.plotBottom - min(seconds, topSeconds) * Self.plotHeight / topSeconds
  }
}
