import Core

/// A square for each day, shaded by the length of its fast.
///
/// Each month is a picture of its own, so that a narrow page puts fewer of them in a row.
struct CalendarFigure {
  private static let squareSize: Int = 13
  private static let cornerRadius: Int = 3
  /// From one square to the next, across or down.
  private static let pitch: Int = 16
  /// No month touches more weeks.
  private static let weekCount: Int = 6

  /// The months to draw are those with any of these days.
  let days: ClosedRange<Day>
  let fasts: [Fast]
  /// Days after it are only outlined.
  let today: Day

  var html: String {
    let first = CalendarUnit.month.days(around: days.lowerBound).lowerBound
    let last = CalendarUnit.month.days(around: days.upperBound).upperBound
    let calendar = FastCalendar(fasts, from: first, to: last)
    let months = calendar.days.filter { $0.dayOfMonth == 1 }.map { month(from: $0, in: calendar) }
    let keys = FastCalendar.Shade.allCases.map { shade in
      "<span><i class=\"\(Self.cssClass(for: shade))\"></i>\(shade.legend)</span>"
    }
    return """
      <div class="months">\(months.joined(separator: "\n"))</div>
      <p class="legend">\(keys.joined())<span>Weeks begin on Monday.</span></p>
      """
  }

  private func month(from first: Day, in calendar: FastCalendar) -> String {
    let length = CalendarUnit.month.days(around: first).upperBound - first
    let squares = (0...length).map { index in
      square(for: first + index, week: (index + first.weekday) / Day.daysPerWeek, in: calendar)
    }
    let gap = Self.pitch - Self.squareSize
    let box = "0 0 \(Day.daysPerWeek * Self.pitch - gap) \(Self.weekCount * Self.pitch - gap)"
    let description =
      "Each day of \(first.monthName) \(first.year), shaded by the length of its fast"
    return """
      <figure><figcaption>\(first.monthName)</figcaption>\
      <svg viewBox="\(box)" role="img" aria-label="\(description)">\(squares.joined())</svg></figure>
      """
  }

  private func square(for day: Day, week: Int, in calendar: FastCalendar) -> String {
    var cssClass = day > today ? "ahead" : "none"
    var title = day > today ? "\(day)" : "\(day): no fast"
    if let fast = calendar[day] {
      cssClass = Self.cssClass(for: FastCalendar.Shade(of: fast))
      title = "\(day): \(Length.span(fast.length))"
    }
    return """
      <rect class="\(cssClass)" x="\(day.weekday * Self.pitch)" y="\(week * Self.pitch)" \
      width="\(Self.squareSize)" height="\(Self.squareSize)" rx="\(Self.cornerRadius)">\
      <title>\(title)</title></rect>
      """
  }

  private static func cssClass(for shade: FastCalendar.Shade) -> String {
    "l\(shade.rawValue)"
  }
}
