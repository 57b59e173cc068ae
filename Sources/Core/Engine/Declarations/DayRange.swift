/// The days that a query is narrowed to.
struct DayRange {
  static let from: Parameter<Day> = Parameter("from", .day, help: "The first day.")
  static let to: Parameter<Day> = Parameter("to", .day, help: "The last day.")

  /// Day numbers that lie before the year 1 and after the year 9999.
  private static let allDays: ClosedRange<Int> = -1_000_000...3_000_000

  private let days: ClosedRange<Int>

  init(_ arguments: Arguments) throws {
    let first = try arguments[Self.from]?.number ?? Self.allDays.lowerBound
    let last = try arguments[Self.to]?.number ?? Self.allDays.upperBound
    guard first <= last else { throw Refusal.invalid("The first day is after the last.") }
    days = first...last
  }

  init(_ range: ClosedRange<Day>) {
    days = range.lowerBound.number...range.upperBound.number
  }

  static let all = DayRange(Day(number: allDays.lowerBound)...Day(number: allDays.upperBound))

  /// Every day before this one.
  init(before day: Day) {
    days = Self.allDays.lowerBound...(day.number - 1)
  }

  /// The days, if the range has both a first and a last.
  var bounds: ClosedRange<Day>? {
    guard days.lowerBound > Self.allDays.lowerBound, days.upperBound < Self.allDays.upperBound
    else { return nil }
    return Day(number: days.lowerBound)...Day(number: days.upperBound)
  }

  /// Every instant that can fall on these days in some zone, in seconds since 1970.
  var instants: ClosedRange<Int> {
    let start = days.lowerBound * Day.length
    let end = (days.upperBound + 1) * Day.length
    // No zone is a whole day away from UTC.
    return (start - Day.length)...(end + Day.length)
  }

  func contains(_ day: Day) -> Bool {
    days.contains(day.number)
  }
}
