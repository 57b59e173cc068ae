import Basics
import Testing

struct DayArithmeticTests {
  @Test func hasItsParts() throws {
    let day = try Day("2026-03-06")
    #expect(day.year == 2026)
    #expect(day.month == 3)
    #expect(day.dayOfMonth == 6)
    #expect(day.dayOfWeek == .friday)
  }

  @Test(arguments: [("0001-01-01", 1), ("1969-12-28", 7), ("1970-01-01", 4), ("9999-12-31", 5)])
  func numbersWeekdaysAsISO8601Does(text: String, expected: Int) throws {
    #expect(try Day(text).dayOfWeek.rawValue == expected)
  }

  @Test(arguments: [
    ("2024-02-28", 2, "2024-03-01"),
    ("2026-01-01", -1, "2025-12-31"),
    ("0001-01-02", -1, "0001-01-01"),
    ("9999-12-30", 1, "9999-12-31"),
  ])
  func addsDays(start: String, days: Int, expected: String) throws {
    #expect(try Day(start).adding(days: days) == Day(expected))
  }

  @Test(arguments: [
    ("2026-01-31", 1, "2026-02-28"),
    ("2024-01-31", 1, "2024-02-29"),
    ("2026-01-31", 2, "2026-03-31"),
    ("2026-01-15", -1, "2025-12-15"),
    ("2024-02-29", 12, "2025-02-28"),
  ])
  func addsMonths(start: String, months: Int, expected: String) throws {
    #expect(try Day(start).adding(months: months) == Day(expected))
  }

  @Test(arguments: [
    ("0001-01-01", -1), ("9999-12-31", 1), ("2026-03-06", Int.max), ("1926-03-06", Int.min),
  ])
  func nothingLiesOutsideTheYears1To9999(start: String, amount: Int) throws {
    #expect(try Day(start).adding(days: amount) == nil)
    #expect(try Day(start).adding(months: amount) == nil)
  }

  @Test func countsTheDaysBetweenTwo() throws {
    #expect(try Day("2025-01-01") - Day("2024-01-01") == 366)
    #expect(try Day("2024-01-01") - Day("2025-01-01") == -366)
  }
}
