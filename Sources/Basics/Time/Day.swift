/// A day of the Gregorian calendar, wherever one is.
///
/// It has no time of day and no zone. Every day that the public API gives is in the years 1 to
/// 9999, which are the ones that `2026-03-06` can spell.
public struct Day: Hashable, Comparable, Sendable {
  /// The seconds in a day on which the clocks do not change.
  package static let length: Int = 24 * Length.hour
  static let years: ClosedRange<Int> = 1...9999
  /// 9999-12-30, which stands for a day that never comes, as it does in Taskwarrior.
  package static let someday: Day = Day(number: 2_932_895)

  /// Days since 1970-01-01.
  package let number: Int

  package init(number: Int) {
    self.number = number
  }

  /// Makes a day of the years 1 to 9999, if it exists.
  public init?(year: Int, month: Int, day: Int) {
    guard Self.years.contains(year), (1...12).contains(month), (1...31).contains(day) else {
      return nil
    }
    number = Gregorian.dayNumber(year: year, month: month, day: day)
    // A day that its month lacks, such as 30 February, has run over into the next month.
    guard parts.day == day else { return nil }
  }

  /// Orders days from early to late.
  public static func < (left: Day, right: Day) -> Bool {
    left.number < right.number
  }

  /// The day that is `days` later. It does not check that the result is in the years 1 to 9999.
  package static func + (day: Day, days: Int) -> Day {
    Day(number: day.number + days)
  }

  /// The number of days from `earlier` to `later`, which is negative if `later` comes first.
  public static func - (later: Day, earlier: Day) -> Int {
    later.number - earlier.number
  }

  package var parts: (year: Int, month: Int, day: Int) { Gregorian.parts(ofDayNumber: number) }

  /// The position in the week, where Monday is 0.
  package var weekday: Int {
    // Day 0 was a Thursday.
    let thursday = 3
    return (number + thursday).flooredRemainder(by: Self.daysPerWeek)
  }
}

// MARK: Names

extension Day {
  package static let daysPerWeek: Int = 7

  package static let weekdays: [String] = [
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
  ]

  package static let months: [String] = [
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
  ]

  /// As in `Fri`.
  package var weekdayName: String { dayOfWeek.shortName }
  /// As in `Mar`.
  package var monthName: String { Self.months[parts.month - 1].prefix(3).sentenceCased }

  /// As in `Fri 6 Mar`.
  package var shortDate: String { "\(weekdayName) \(parts.day) \(monthName)" }

  /// As in `Fri 6 Mar 2026`.
  package var fullDate: String { "\(shortDate) \(parts.year.padded(4))" }
}

// MARK: Text

extension Day: CustomStringConvertible {
  /// Reads a day such as `2026-03-06`.
  public init(_ text: String) throws {
    guard let day = Day(reading: text) else {
      throw Refusal.invalid("\(text.quoted) is not a day such as 2026-03-06.")
    }
    self = day
  }

  init?(reading text: String) {
    var scanner = Scanner(text)
    guard let day = scanner.isoDay(), scanner.isAtEnd else { return nil }
    self = day
  }

  /// The day as in `2026-03-06`.
  public var description: String {
    let parts = parts
    return parts.year.padded(4) + "-" + parts.month.padded(2) + "-" + parts.day.padded(2)
  }
}

extension Day: Coded {
  package static var schema: JSON { ["type": "string", "format": "date"] }
  package var json: JSON { .string(description) }

  package init(json: JSON) throws {
    guard let text = json.string else { throw json.isNot("a day such as 2026-03-06") }
    try self.init(text)
  }
}
