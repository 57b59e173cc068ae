import Core

/// A calendar in characters, with a column for each week and a row for each weekday.
struct CalendarChart {
  /// A weekday's name and a space.
  private static let labelWidth: Int = 4
  /// A cell and a space.
  private static let weekWidth: Int = 2
  /// A year.
  private static let mostWeeks: Int = 53

  /// It must begin on a Monday, such as the one that `firstDay` gives.
  let calendar: FastCalendar
  let width: Int

  /// The Monday from which the weeks up to `last` fill `width`.
  static func firstDay(endingOn last: Day, width: Int) -> Day {
    let weeks = min((width - labelWidth) / weekWidth, mostWeeks)
    let daysBack = last.weekday + (weeks - 1) * FastCalendar.daysPerWeek
    return last + -daysBack
  }

  var lines: [String] {
    let rows = (0..<FastCalendar.daysPerWeek).map(row)
    return [monthNames] + rows + [legend]
  }

  /// Each name stands over its month's first Monday. The last week has no room for one.
  private var monthNames: String {
    var line = ""
    for (week, monday) in days(on: 0).enumerated().dropLast() {
      let isFirstOfMonth = monday.parts.day <= FastCalendar.daysPerWeek
      guard isFirstOfMonth else { continue }
      line = line.padded(to: Self.labelWidth + week * Self.weekWidth) + monday.monthName
    }
    return line
  }

  private var legend: String {
    let keys = FastCalendar.Shade.allCases.map { shade in "\(Self.symbol(shade)) \(shade.legend)" }
    let line = "".padded(to: Self.labelWidth) + keys.joined(separator: "  ")
    return line.cut(to: width)
  }

  private func row(weekday: Int) -> String {
    let name = (calendar.first + weekday).weekdayName
    return name + " " + days(on: weekday).map(cell).joined(separator: " ")
  }

  /// Monday is 0.
  private func days(on weekday: Int) -> [Day] {
    calendar.days.filter { $0.weekday == weekday }
  }

  private func cell(for day: Day) -> String {
    guard let fast = calendar[day] else { return "·".styled(.dim) }
    return Self.symbol(FastCalendar.Shade(of: fast)).styled(.green)
  }

  private static func symbol(_ shade: FastCalendar.Shade) -> String {
    switch shade {
    case .under12Hours: "░"
    case .from12Hours: "▒"
    case .from16Hours: "▓"
    case .from20Hours: "█"
    }
  }
}
