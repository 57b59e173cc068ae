import Core

/// A square for each day, shaded by the length of its fast.
///
/// Each month is a picture of its own, so that a narrow page puts fewer of them in a row.
struct CalendarFigure {
  private static let squareSize: Int = 13
  private static let cornerRadius: Int = 3
  /// A rest day is a dash, so that it looks like no shade and like no gap.
  private static let dashHeight = 3
  /// From one square to the next, across or down.
  private static let pitch: Int = 16
  /// No month touches more weeks.
  private static let weekCount: Int = 6

  let calendar: [CalendarDay]
  /// Days after it are only outlined.
  let today: Day

  var html: String {
    let months = calendar.runs { entry, next in entry.day.month == next.day.month }.map(month)
    var keys = CalendarDay.Shade.allCases.map { shade in
      "<i class=\"\(Self.cssClass(for: shade))\"></i>\(shade.legend)"
    }
    if calendar.contains(where: { $0.outcome == .rest }) {
      keys.append("<i class=\"rest\"></i>rest")
    }
    keys.append("Weeks begin on Monday.")
    if calendar.contains(where: \.isPlannedFast) {
      keys.append("Under the plan, a fast is on the day when it began.")
    }
    return """
      <div class="months">\(months.joined(separator: "\n"))</div>
      <p class="legend">\(keys.map { "<span>\($0)</span>" }.joined())</p>
      """
  }

  /// The days may be only a part of their month.
  private func month(_ days: [CalendarDay]) -> String {
    let first = CalendarUnit.month.days(around: days[0].day).lowerBound
    let squares = days.map {
      square(for: $0, week: ($0.day - first + first.weekday) / Day.daysPerWeek)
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

  private func square(for entry: CalendarDay, week: Int) -> String {
    let day = entry.day
    var cssClass = day > today ? "ahead" : "none"
    var title = day > today ? "\(day)" : "\(day): no fast"
    var height = Self.squareSize
    if let shade = entry.shade, let length = entry.longestSeconds {
      cssClass = Self.cssClass(for: shade)
      title = "\(day): \(Length.span(length))"
    } else if entry.outcome == .rest {
      cssClass = "rest"
      title = "\(day): rest day"
      height = Self.dashHeight
    } else if entry.outcome == .running {
      title = "\(day): a fast is running"
    }
    let top = week * Self.pitch + (Self.squareSize - height) / 2
    return """
      <rect class="\(cssClass)" x="\(day.weekday * Self.pitch)" y="\(top)" \
      width="\(Self.squareSize)" height="\(height)" rx="\(min(Self.cornerRadius, height / 2))">\
      <title>\(title)</title></rect>
      """
  }

  private static func cssClass(for shade: CalendarDay.Shade) -> String {
    "l\(shade.rawValue)"
  }
}
