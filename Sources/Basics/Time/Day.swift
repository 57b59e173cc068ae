/// A day of the Gregorian calendar, wherever one is.
public struct Day: Hashable, Comparable, Sendable, CustomStringConvertible {
  package static let length: Int = 86_400
  package static let weekdays: [String] = [
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
  ]
  package static let months: [String] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november",
    "december",
  ]

  /// Days since 1970-01-01.
  package let number: Int

  package init(number: Int) { self.number = number }

  /// Makes a day of the years 1 to 9999, if it exists.
  public init?(year: Int, month: Int, day: Int) {
    guard (1...9999).contains(year), (1...12).contains(month), (1...31).contains(day) else {
      return nil
    }
    // Years are counted from March, which puts the leap day last.
    let (years, months) = month > 2 ? (year, month - 3) : (year - 1, month + 9)
    number = Self.daysBefore(marchOf: years) + (153 * months + 2) / 5 + day - 1 - Self.epoch
    guard parts.day == day else { return nil }
  }

  /// Reads a day such as `2026-03-06`.
  public init(_ text: String) throws {
    var scanner = Scanner(text)
    guard let day = scanner.isoDay(), scanner.isAtEnd else {
      throw Refusal.invalid("\(text.quoted) is not a day such as 2026-03-06.")
    }
    self = day
  }

  /// The day as in `2026-03-06`.
  public var description: String {
    let (year, month, day) = parts
    return year.padded(4) + "-" + month.padded(2) + "-" + day.padded(2)
  }

  /// Orders days from early to late.
  public static func < (left: Day, right: Day) -> Bool { left.number < right.number }

  package static func + (day: Day, days: Int) -> Day { Day(number: day.number + days) }
  package static func - (later: Day, earlier: Day) -> Int { later.number - earlier.number }

  package var parts: (year: Int, month: Int, day: Int) {
    let days = number + Self.epoch
    var years = days * 400 / 146_097 + 1
    while Self.daysBefore(marchOf: years) > days { years -= 1 }
    let dayOfYear = days - Self.daysBefore(marchOf: years)
    let months = (5 * dayOfYear + 2) / 153
    return (
      months < 10 ? years : years + 1, (months + 2) % 12 + 1, dayOfYear - (153 * months + 2) / 5 + 1
    )
  }

  /// Monday is 0.
  package var weekday: Int { ((number + 3) % 7 + 7) % 7 }
  package var weekdayName: String { Self.weekdays[weekday].prefix(3).sentenceCased }
  package var monthName: String { Self.months[parts.month - 1].prefix(3).sentenceCased }

  private static let epoch: Int = 719_468
  private static func daysBefore(marchOf year: Int) -> Int {
    year * 365 + year / 4 - year / 100 + year / 400
  }
}

extension Day: Coded {
  package static var schema: JSON { ["type": "string", "format": "date"] }
  package var json: JSON { .string(description) }
  package init(json: JSON) throws {
    try self.init(json.string ?! json.isNot("a day such as 2026-03-06"))
  }
}
