import Core

/// A chart of values over days, with a dot for each and a line for their trend.
///
/// It is placed in per cent of its width, and not scaled. So its letters and dots have the same
/// size on a phone as on a desk. Nothing is escaped: no user's text gets here.
struct ChartFigure {
  struct Dot {
    let day: Day
    let value: Double
    let cssClass: String
    /// What the pointer shows over it.
    let title: String
  }

  private static let plotHeight: Double = 170
  /// The room for the days' labels below the plot.
  private static let labelHeight: Double = 24
  /// The labels that fit a wide page and a narrow one.
  private static let labelCounts: KeyValuePairs<String, Int> = ["wide": 12, "narrow": 4]
  /// With more dots than this, they are drawn smaller.
  private static let mostLargeDots: Int = 400

  let time: TimeAxis
  let values: ValueAxis
  let label: (Double) -> String
  let dots: [Dot]
  /// The trend, with a line for each stretch between gaps.
  let lines: [[(day: Day, value: Double)]]
  /// What a screen reader says in place of the marks.
  let description: String

  var html: String {
    let height = Int(Self.plotHeight + Self.labelHeight)
    let marks = grid + dayLabels + circles + [trend]
    return """
      <figure class="chart"><svg height="\(height)" role="img" aria-label="\(description)">\
      \(marks.joined())</svg></figure>
      """
  }

  private var grid: [String] {
    values.marks.map { mark in
      """
      <line x1="0" x2="100%" y1="\(y(mark))" y2="\(y(mark))"/>\
      <text x="-8" y="\(y(mark))" dy="4" text-anchor="end">\(label(mark))</text>
      """
    }
  }

  private var dayLabels: [String] {
    Self.labelCounts.map { cssClass, count in
      let labels = time.labels(atMost: count).map { day, text in
        // The last label must not stick out of the page.
        let anchor = time.position(of: day) > 0.94 ? "end" : "middle"
        return """
          <line x1="\(x(day))%" x2="\(x(day))%" y1="0" y2="\(Int(Self.plotHeight) + 5)"/>\
          <text x="\(x(day))%" y="\(Int(Self.plotHeight) + 19)" text-anchor="\(anchor)">\(text)</text>
          """
      }
      return "<g class=\"\(cssClass)\">\(labels.joined())</g>"
    }
  }

  private var circles: [String] {
    let radius = dots.count > Self.mostLargeDots ? 1.5 : 3
    return dots.map { dot in
      """
      <circle class="\(dot.cssClass)" cx="\(x(dot.day))%" cy="\(y(dot.value))" r="\(radius)">\
      <title>\(dot.title)</title></circle>
      """
    }
  }

  /// A line's points cannot be in per cent, so it has a picture of its own that is stretched.
  private var trend: String {
    let polylines = lines.filter { $0.count > 1 }.map { line in
      let points = line.map { "\(x($0.day)),\(y($0.value))" }
      return "<polyline points=\"\(points.joined(separator: " "))\"/>"
    }
    let height = Int(Self.plotHeight)
    return """
      <svg height="\(height)" viewBox="0 0 100 \(height)" preserveAspectRatio="none">\
      \(polylines.joined())</svg>
      """
  }

  private func x(_ day: Day) -> String {
    (time.position(of: day) * 100).text(decimals: 0...2)
  }

  private func y(_ value: Double) -> String {
    ((1 - values.position(of: value)) * Self.plotHeight).text(decimals: 0...1)
  }
}
