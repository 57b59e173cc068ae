/// A day, a week from Monday to Sunday, a month or a year.
package enum CalendarUnit: String, Coded, CaseIterable {
  case day
  case week
  case month
  case year

  /// The one that these days are, if they are exactly one.
  package init?(spanning days: ClosedRange<Day>) {
    guard let unit = Self.allCases.first(where: { $0.days(around: days.lowerBound) == days }) else {
      return nil
    }
    self = unit
  }

  /// Reads a unit as it stands after a number. `m` is none, since it means minutes.
  package init?(abbreviated name: String) {
    switch name {
    case "d", "day", "days": self = .day
    case "w", "wk", "wks", "week", "weeks": self = .week
    case "mo", "month", "months": self = .month
    case "y", "yr", "yrs", "year", "years": self = .year
    default: return nil
    }
  }

  /// The day that is `count` of these later, unless that is outside the years 1 to 9999.
  package func adding(_ count: Int, to day: Day) -> Day? {
    switch self {
    case .day: day.adding(days: count)
    case .week: day.adding(days: count * Day.daysPerWeek)
    case .month: day.adding(months: count)
    case .year: day.adding(months: count * Day.months.count)
    }
  }

  /// The week, month or year that `day` is in.
  package func days(around day: Day) -> ClosedRange<Day> {
    switch self {
    case .day:
      return day...day
    case .week:
      let monday = day + -day.weekday
      return monday...(monday + (Day.daysPerWeek - 1))
    case .month:
      return Self.days(ofMonths: day.month...day.month, in: day.year)
    case .year:
      return Self.days(ofMonths: 1...Day.months.count, in: day.year)
    }
  }

  /// What ISO 8601 calls the one that `day` is in, such as `2026-W09`, `2026-03` or `2026`.
  package func name(around day: Day) -> String {
    switch self {
    case .day:
      return day.description
    case .week:
      // A week belongs to the year of its Thursday.
      let thursday = days(around: day).lowerBound + 3
      let newYear = CalendarUnit.year.days(around: thursday).lowerBound
      let number = (thursday - newYear) / Day.daysPerWeek + 1
      return "\(thursday.year.padded(4))-W\(number.padded(2))"
    case .month:
      return "\(day.year.padded(4))-\(day.month.padded(2))"
    case .year:
      return day.year.padded(4)
    }
  }

  private static func days(ofMonths months: ClosedRange<Int>, in year: Int) -> ClosedRange<Day> {
    let first = Gregorian.dayNumber(year: year, month: months.lowerBound, day: 1)
    let endsYear = months.upperBound == Day.months.count
    let firstAfter = Gregorian.dayNumber(
      year: endsYear ? year + 1 : year, month: endsYear ? 1 : months.upperBound + 1, day: 1)
    return Day(number: first)...Day(number: firstAfter - 1)
  }
}
