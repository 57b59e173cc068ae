import Client
import Core

/// A calendar in characters, with a column for each week and a row for each weekday.
///
/// Weeks close up where that makes them fit. More than fit even so go on in another block.
struct CalendarChart {
  /// A weekday's name and a space.
  private static let labelWidth: Int = 4
  /// A cell and a space.
  private static let weekWidth: Int = 2
  /// A year.
  private static let mostWeeks: Int = 53
  private static let restSymbol = "–"

  private let days: ClosedRange<Day>
  private let calendar: [CalendarDay]
  private let width: Int

  init(_ days: ClosedRange<Day>, from connection: Connection, width: Int) throws {
    self.days = days
    self.width = width
    calendar = try stride(
      from: 0, through: days.upperBound - days.lowerBound, by: Limit.calendarDays
    ).flatMap { distance in
      let first = days.lowerBound + distance
      return try connection.ask(
        .calendar(first...min(first + (Limit.calendarDays - 1), days.upperBound)))
    }
  }

  /// The Monday from which the weeks up to `last` fill `width`.
  static func firstDay(endingOn last: Day, width: Int) -> Day {
    let weeks = min((width - labelWidth) / weekWidth, mostWeeks)
    let daysBack = last.weekday + (weeks - 1) * Day.daysPerWeek
    return last + -daysBack
  }

  var lines: [String] {
    let room = width - Self.labelWidth
    let weekCount = Self.mondays(of: days).count
    let weekWidth = weekCount * Self.weekWidth <= room ? Self.weekWidth : 1
    let blocks = blocks(ofAtMost: room / weekWidth).map { days in
      [monthNames(over: days, weekWidth: weekWidth)]
        + (0..<Day.daysPerWeek).map { row(weekday: $0, of: days, weekWidth: weekWidth) }
    }
    return blocks.joined(separator: [""]) + legend
  }

  /// The days of each block. In a calendar of several, each year begins a new one.
  private func blocks(ofAtMost weekCount: Int) -> [ClosedRange<Day>] {
    guard Self.mondays(of: days).count > weekCount else { return [days] }
    var blocks: [ClosedRange<Day>] = []
    var first = days.lowerBound
    while first <= days.upperBound {
      let lastThatFits = first + (weekCount * Day.daysPerWeek - first.weekday - 1)
      let last = min(
        lastThatFits, CalendarUnit.year.days(around: first).upperBound, days.upperBound)
      blocks.append(first...last)
      first = last + 1
    }
    return blocks
  }

  /// Each name stands over the first week that begins in its month, with the year where that
  /// changes. A name that would run into another is left out, unless it has the year.
  private func monthNames(over days: ClosedRange<Day>, weekWidth: Int) -> String {
    let weekStarts = Self.mondays(of: days).map { max($0, days.lowerBound) }
    var names: [(column: Int, text: String)] = []
    for (week, day) in weekStarts.enumerated() {
      guard week == 0 || weekStarts[week - 1].month != day.month else { continue }
      let hasYear = week == 0 || weekStarts[week - 1].year != day.year
      let text = day.monthName + (hasYear ? " \(day.year)" : "")
      var column = Self.labelWidth + week * weekWidth
      if hasYear {
        column = min(column, width - text.width)
        names.removeAll { $0.column + $0.text.width >= column }
      }
      let end = names.last.map { $0.column + $0.text.width } ?? 0
      if end < column, column + text.width <= width { names.append((column, text)) }
    }
    return names.reduce("") { line, name in line.padded(to: name.column) + name.text }
  }

  private var legend: [String] {
    var keys = CalendarDay.Shade.allCases.map { shade in "\(Self.symbol(shade)) \(shade.legend)" }
    if calendar.contains(where: { $0.outcome == .rest }) { keys.append("\(Self.restSymbol) rest") }
    var lines = [keys.joined(separator: "  ")]
    if calendar.contains(where: { $0.isPlannedFast }) {
      lines += "Under the plan, a fast is on the day when it began.".wrapped(
        to: width - Self.labelWidth)
    }
    return lines.map { ("".padded(to: Self.labelWidth) + $0).cut(to: width) }
  }

  /// Monday is 0.
  private func row(weekday: Int, of days: ClosedRange<Day>, weekWidth: Int) -> String {
    let column = Self.mondays(of: days).map { $0 + weekday }
    let cells = column.map { days.contains($0) ? cell(for: $0) : " " }
    let gap = "".padded(to: weekWidth - 1)
    return (column[0].weekdayName + " " + cells.joined(separator: gap)).withoutTrailingSpaces
  }

  private static func mondays(of days: ClosedRange<Day>) -> [Day] {
    let first = days.lowerBound + -days.lowerBound.weekday
    let distances = stride(from: 0, through: days.upperBound - first, by: Day.daysPerWeek)
    return distances.map { first + $0 }
  }

  private func cell(for day: Day) -> String {
    let entry = calendar[day - days.lowerBound]
    guard let shade = entry.shade else {
      return (entry.outcome == .rest ? Self.restSymbol : "·").styled(.dim)
    }
    return Self.symbol(shade).styled(.green)
  }

  private static func symbol(_ shade: CalendarDay.Shade) -> String {
    switch shade {
    case .under12Hours: "░"
    case .from12Hours: "▒"
    case .from16Hours: "▓"
    case .from20Hours: "█"
    }
  }
}
