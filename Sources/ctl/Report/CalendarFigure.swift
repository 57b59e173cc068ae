import Core

/// A square for each day of a year, with a column for each week, shaded by the length of its fast.
struct CalendarFigure {
  private static let height: Int = 155
  private static let squareSize: Int = 13
  private static let cornerRadius: Int = 3
  /// From one square to the next, across or down.
  private static let pitch: Int = 16
  private static let gridTop: Int = 18
  /// From the top of a line of text to its baseline.
  private static let baseline: Int = 11
  private static let legendTop: Int = 138
  private static let legendPitch: Int = 90
  private static let legendTextIndent: Int = 18

  let year: ReportYear
  let fasts: [Fast]

  var html: String {
    SVG.figure(
      squares + monthLabels + weekdayLabels + legend, height: Self.height,
      description: "Each day of the year, shaded by the length of its fast")
  }

  private var squares: [String] {
    let calendar = FastCalendar(fasts, from: year.first, to: year.last)
    return calendar.days.map { day in
      var cssClass = "none"
      var title = "no fast"
      if let fast = calendar[day] {
        cssClass = Self.cssClass(for: FastCalendar.Shade(of: fast))
        title = Length.span(fast.length)
      }
      let attributes = Self.square(cssClass, x: left(of: day), y: Self.top(ofWeekday: day.weekday))
      return "<rect \(attributes)><title>\(day): \(title)</title></rect>"
    }
  }

  private var monthLabels: [String] {
    year.monthStarts.map { day in SVG.text(day.monthName, x: left(of: day), y: Self.baseline) }
  }

  /// Every other weekday has one.
  private var weekdayLabels: [String] {
    let monday = year.first + -year.first.weekday
    return stride(from: 0, to: FastCalendar.daysPerWeek, by: 2).map { weekday in
      let name = (monday + weekday).weekdayName
      return SVG.text(name, x: 0, y: Self.top(ofWeekday: weekday) + Self.baseline)
    }
  }

  private var legend: [String] {
    FastCalendar.Shade.allCases.enumerated().map { position, shade in
      let left = SVG.leftMargin + position * Self.legendPitch
      let attributes = Self.square(Self.cssClass(for: shade), x: left, y: Self.legendTop)
      let label = SVG.text(
        shade.legend, x: left + Self.legendTextIndent, y: Self.legendTop + Self.baseline)
      return "<rect \(attributes)/>" + label
    }
  }

  private func left(of day: Day) -> Int {
    let daysSinceFirstMonday = day - year.first + year.first.weekday
    let week = daysSinceFirstMonday / FastCalendar.daysPerWeek
    return SVG.leftMargin + week * Self.pitch
  }

  private static func top(ofWeekday weekday: Int) -> Int {
    gridTop + weekday * pitch
  }

  private static func cssClass(for shade: FastCalendar.Shade) -> String {
    "l\(shade.rawValue)"
  }

  /// The attributes of a `rect`.
  private static func square(_ cssClass: String, x: Int, y: Int) -> String {
    """
    class="\(cssClass)" x="\(x)" y="\(y)" \
    width="\(squareSize)" height="\(squareSize)" rx="\(cornerRadius)"
    """
  }
}
