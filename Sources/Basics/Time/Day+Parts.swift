extension Day {
  /// A day of the week. Its raw value is its number in ISO 8601, from 1 for Monday.
  public enum Weekday: Int, CaseIterable, Sendable {
    case monday = 1
    case tuesday = 2
    case wednesday = 3
    case thursday = 4
    case friday = 5
    case saturday = 6
    case sunday = 7
  }

  /// The year, from 1 to 9999.
  public var year: Int { parts.year }
  /// The month, from 1 for January to 12.
  public var month: Int { parts.month }
  /// The day of the month, from 1.
  public var dayOfMonth: Int { parts.day }
  /// The day of the week.
  public var dayOfWeek: Weekday { Weekday.allCases[weekday] }

  /// The day that is `days` later, or earlier for a negative number.
  ///
  /// Returns `nil` if that is outside the years 1 to 9999.
  public func adding(days: Int) -> Day? {
    let first = Gregorian.dayNumber(year: Self.years.lowerBound, month: 1, day: 1)
    let last = Gregorian.dayNumber(year: Self.years.upperBound, month: 12, day: 31)
    let sum = number.saturatingSum(with: days)
    guard (first...last).contains(sum) else { return nil }
    return Day(number: sum)
  }

  /// The same day of the month `months` later, or earlier for a negative number.
  ///
  /// A month that is too short gives its last day: a month after 31 January 2026 is 28 February.
  /// Returns `nil` if the result is outside the years 1 to 9999.
  public func adding(months: Int) -> Day? {
    let monthsPerYear = Self.months.count
    let monthsSinceYearZero = (year * monthsPerYear + month - 1).saturatingSum(with: months)
    let newYear = monthsSinceYearZero / monthsPerYear
    let newMonth = monthsSinceYearZero % monthsPerYear + 1
    for day in (1...dayOfMonth).reversed() {
      if let existing = Day(year: newYear, month: newMonth, day: day) { return existing }
    }
    return nil
  }

  /// That day of this day's month, or the last one if the month is too short.
  package func moved(toDayOfMonth dayOfMonth: Int) -> Day {
    let month = CalendarUnit.month.days(around: self)
    return min(month.lowerBound + (dayOfMonth - 1), month.upperBound)
  }
}

extension ClosedRange<Day> {
  /// Each day, from the first to the last.
  package var eachDay: some RandomAccessCollection<Day> {
    (lowerBound.number...upperBound.number).lazy.map(Day.init(number:))
  }

  package var dayCount: Int { upperBound - lowerBound + 1 }

  /// The week, month or year before if these days are one, and otherwise as many days.
  package var periodBefore: ClosedRange<Day>? {
    guard let last = lowerBound.adding(days: -1) else { return nil }
    if let unit = CalendarUnit(spanning: self) { return unit.days(around: last) }
    return (lowerBound.adding(days: -dayCount) ?? last)...last
  }

  /// As in `Thu 24 Dec 2026` or `Thu 24 Dec to Sun 27 Dec 2026`.
  package var phrase: String {
    guard lowerBound != upperBound else { return lowerBound.fullDate }
    let first = lowerBound.year == upperBound.year ? lowerBound.shortDate : lowerBound.fullDate
    return "\(first) to \(upperBound.fullDate)"
  }
}
