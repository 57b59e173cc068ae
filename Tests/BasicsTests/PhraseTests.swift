import Basics
import Testing

struct PhraseTests {
  private let names = ["start", "stats", "wait", "weather", "history", "work", "--to", "--json"]

  @Test(arguments: [
    ("strat", "start"), ("wrok", "work"), ("hist", "history"), ("Wether", "weather"),
    ("--jsno", "--json"),
  ])
  func suggestsACloseName(typo: String, expected: String) {
    #expect(names.closest(to: typo) == expected)
  }

  @Test(arguments: ["weight", "fast", "water", "w", "", "--on"])
  func suggestsNothingFarFetched(typo: String) {
    #expect(names.suggestion(for: typo) == "")
  }

  @Test(arguments: [
    (72 * 3600, "72h", "72:00"),
    (100 * 3600 - 60, "99h59m", "99:59"),
    (120 * 3600, "5d", "5d"),
    (10286 * 3600 + 21 * 60, "428d 14h", "428d 14h"),
  ])
  func aLongSpanHasDays(seconds: Int, span: String, figure: String) {
    #expect(Length.span(seconds) == span)
    #expect(Length.figure(seconds) == figure)
  }

  @Test(arguments: [
    ("2026-01-01", "2026-W01"), ("2027-01-03", "2026-W53"), ("2024-12-30", "2025-W01"),
    ("2026-03-01", "2026-W09"),
  ])
  func aWeekHasItsISOName(day: String, expected: String) throws {
    #expect(try CalendarUnit.week.name(around: Day(day)) == expected)
  }
}
