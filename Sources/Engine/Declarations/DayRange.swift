/// The days that a query is narrowed to.
package struct DayRange {
  package static let from: Parameter<Day> = Parameter("from", .day, help: "The first day.")
  package static let to: Parameter<Day> = Parameter("to", .day, help: "The last day.")

  /// Day numbers that lie before the year 1 and after the year 9999.
  private static let allDays: ClosedRange<Int> = -1_000_000...3_000_000

  private let numbers: ClosedRange<Int>

  package init(_ arguments: Arguments) throws {
    let first = try arguments[Self.from]?.number ?? Self.allDays.lowerBound
    let last = try arguments[Self.to]?.number ?? Self.allDays.upperBound
    guard first <= last else { throw Refusal.invalid("The first day is after the last.") }
    numbers = first...last
  }

  package init(_ range: ClosedRange<Day>) {
    numbers = range.lowerBound.number...range.upperBound.number
  }

  package static let all = DayRange(
    Day(number: allDays.lowerBound)...Day(number: allDays.upperBound))

  /// Every day before this one.
  package init(before day: Day) {
    numbers = Self.allDays.lowerBound...(day.number - 1)
  }

  /// This day and every later one.
  package init(from day: Day) {
    numbers = day.number...Self.allDays.upperBound
  }

  /// An end that was not given lies beyond any date.
  package var days: ClosedRange<Day> {
    Day(number: numbers.lowerBound)...Day(number: numbers.upperBound)
  }

  /// The first day, if one was given.
  package var first: Day? { numbers.lowerBound > Self.allDays.lowerBound ? days.lowerBound : nil }

  /// The last day, if one was given.
  package var last: Day? { numbers.upperBound < Self.allDays.upperBound ? days.upperBound : nil }

  /// The days, if the range has both a first and a last.
  package var bounds: ClosedRange<Day>? {
    first != nil && last != nil ? days : nil
  }

  /// These days, or else this week. A first day by itself runs to today, and a last one from its Monday.
  package func daysOrWeek(today: Day) -> ClosedRange<Day> {
    if let first { return first...(last ?? max(first, today)) }
    let week = CalendarUnit.week.days(around: last ?? today)
    return week.lowerBound...(last ?? week.upperBound)
  }

  /// Every instant that can fall on these days in some zone, in seconds since 1970.
  package var instants: ClosedRange<Int> {
    let start = numbers.lowerBound * Day.length
    let end = (numbers.upperBound + 1) * Day.length
    // No zone is a whole day away from UTC.
    return (start - Day.length)...(end + Day.length)
  }

  package func contains(_ day: Day) -> Bool {
    numbers.contains(day.number)
  }
}
