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

  /// Whole months.
  let calendar: [CalendarDay]
  /// Days after it are only outlined.
  let today: Day

  var html: String {
    let firsts = calendar.indices.filter { calendar[$0].day.dayOfMonth == 1 }
    let months = zip(firsts, firsts.dropFirst() + [calendar.endIndex]).map { start, end in
      month(calendar[start..<end])
    }
    let keys = CalendarDay.Shade.allCases.map { shade in
      "<span><i class=\"\(Self.cssClass(for: shade))\"></i>\(shade.legend)</span>"
    }
    return """
      <div class="months">\(months.joined(separator: "\n"))</div>
      <p class="legend">\(keys.joined())<span>Weeks begin on Monday.</span></p>
      """
  }

  private func month(_ days: ArraySlice<CalendarDay>) -> String {
    let first = days[days.startIndex].day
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
    if let shade = entry.shade, let length = entry.longestSeconds {
      cssClass = Self.cssClass(for: shade)
      title = "\(day): \(Length.span(length))"
    }
    return """
      <rect class="\(cssClass)" x="\(day.weekday * Self.pitch)" y="\(week * Self.pitch)" \
      width="\(Self.squareSize)" height="\(Self.squareSize)" rx="\(Self.cornerRadius)">\
      <title>\(title)</title></rect>
      """
  }

  private static func cssClass(for shade: CalendarDay.Shade) -> String {
    "l\(shade.rawValue)"
  }
}
