import Basics
import Testing

struct TimeReaderTests {
  /// Central European time in 2026, with summer time from 29 March to 25 October.
  private let berlin: Zone
  private let mondayAtSeven: Instant
  private let november: Instant

  init() throws {
    let summer = try Instant("2026-03-29T01:00:00Z")..<Instant("2026-10-25T01:00:00Z")
    berlin = Zone { instant in summer.contains(instant) ? 7200 : 3600 }
    mondayAtSeven = try Instant("2026-03-02T07:00:00+01:00")
    november = try Instant("2026-11-01T12:00:00+01:00")
  }

  @Test(arguments: [
    ("20:00", "03-01T20:00"),
    ("8pm", "03-01T20:00"),
    ("12am", "03-02T00:00"),
    ("6:30 AM", "03-02T06:30"),
    ("07:00", "03-02T07:00"),
    ("yesterday 06:00", "03-01T06:00"),
    ("8pm yesterday", "03-01T20:00"),
    ("2026-02-01 20:00", "02-01T20:00"),
    ("90m ago", "03-02T05:30"),
    ("1h30m ago", "03-02T05:30"),
    ("-2h", "03-02T05:00"),
    ("friday 20:00", "02-27T20:00"),
    ("monday 20:00", "02-23T20:00"),
    ("last tuesday 20:00", "02-24T20:00"),
    ("last monday 6:00", "02-23T06:00"),
    ("last night 8pm", "03-01T20:00"),
    ("8pm last night", "03-01T20:00"),
    ("last night at 8:30", "03-01T20:30"),
    ("last night 1am", "03-02T01:00"),
    ("last night 12:30", "03-02T00:30"),
    ("last night midnight", "03-02T00:00"),
    ("yesterday evening 17:30", "03-01T17:30"),
    ("this morning 6:30", "03-02T06:30"),
    ("Jan 5 20:00", "01-05T20:00"),
    ("5 jan 8pm", "01-05T20:00"),
    ("8pm on January 5th", "01-05T20:00"),
    ("Mon 5 Jan 2026 20:00", "01-05T20:00"),
    ("Jan 5, 2026, 8:00 pm", "01-05T20:00"),
    ("5.1.2026 20:00", "01-05T20:00"),
    ("3 days ago 20:00", "02-27T20:00"),
    ("last night at 8", "03-01T20:00"),
    ("yesterday afternoon 3:30", "03-01T15:30"),
    ("yesterday midnight", "03-02T00:00"),
    ("yesterday 00:00", "03-01T00:00"),
    ("1/25/2026 20:00", "01-25T20:00"),
    ("25/1/2026 20:00", "01-25T20:00"),
    ("25.1. 20:00", "01-25T20:00"),
  ])
  func readsPastTimes(text: String, expected: String) throws {
    let moment = try pastMoment(text, at: mondayAtSeven)
    #expect(moment.json == "2026-\(expected):00+01:00")
  }

  @Test(arguments: [
    ("tomorrow", "2026-03-03"),
    ("friday", "2026-03-06"),
    ("monday", "2026-03-09"),
    ("today", "2026-03-02"),
    ("+3d", "2026-03-05"),
    ("3d", "2026-03-05"),
    ("2w", "2026-03-16"),
    ("6mo", "2026-09-02"),
    ("in a year", "2027-03-02"),
    ("Jan 5", "2027-01-05"),
    ("2 mar", "2026-03-02"),
    ("feb 29", "2028-02-29"),
    ("next week", "2026-03-09"),
    ("next month", "2026-04-02"),
    ("next friday", "2026-03-06"),
    ("this week", "2026-03-08"),
    ("eow", "2026-03-08"),
    ("eom", "2026-03-31"),
    ("end of the year", "2026-12-31"),
    ("2h", "2026-03-02T09:00:00+01:00"),
    ("tonight 8pm", "2026-03-02T20:00:00+01:00"),
    ("6:00", "2026-03-03T06:00:00+01:00"),
    ("in 2h", "2026-03-02T09:00:00+01:00"),
    ("friday midnight", "2026-03-07T00:00:00+01:00"),
    ("31.12.", "2026-12-31"),
  ])
  func readsFutureDaysAndTimes(text: String, expected: String) throws {
    let reader = TimeReader(now: mondayAtSeven, zone: berlin, direction: .future)
    #expect(try reader.read(text).json == expected.json)
  }

  @Test(arguments: [
    "", "20", "25:00", "13pm", "yesterday", "soon", "2026-02-30 10:00", "90 ago", "20:00 x",
    "9999999999999999999d ago", "feb 30 10:00", "Tue 5 Jan 2026 20:00", "jan 20:00", "99999y 8pm",
  ])
  func neverFallsBackToNow(text: String) {
    #expect(throws: Refusal.self) { try pastMoment(text, at: mondayAtSeven) }
  }

  @Test func refusesATimeThatAClockChangeSkipped() throws {
    let refusal = try refusal { try pastMoment("2026-03-29 02:30", at: november) }
    #expect(refusal.message.contains("does not exist"))
  }

  @Test func offersBothSpellingsOfARepeatedTime() throws {
    let refusal = try refusal { try pastMoment("2026-10-25 02:30", at: november) }
    #expect(refusal.message.contains(#""2026-10-25 02:30 +02:00" or "2026-10-25 02:30 +01:00""#))
    #expect(
      try pastMoment("2026-10-25 02:30 +01:00", at: november).json == "2026-10-25T02:30:00+01:00")
  }

  @Test(arguments: [
    ("16h", "+16h"), ("5/1 20:00", "which number is the month"), ("Jan 5", "no time"),
    ("5/1/2026 20:00", "which number is the month"), ("friday at 5", "5pm or 17:00"),
    ("last night", "no time"),
  ])
  func saysWhyItCannotRead(text: String, reason: String) throws {
    let refusal = try refusal { try pastMoment(text, at: mondayAtSeven) }
    #expect(refusal.message.contains(reason))
  }

  @Test(arguments: [
    ("last week", "2026-02-23", "2026-03-01"),
    ("week", "2026-03-02", "2026-03-08"),
    ("last month", "2026-02-01", "2026-02-28"),
    ("this year", "2026-01-01", "2026-12-31"),
    ("2025", "2025-01-01", "2025-12-31"),
    ("2025-07", "2025-07-01", "2025-07-31"),
    ("2024-02", "2024-02-01", "2024-02-29"),
    ("2026-W01", "2025-12-29", "2026-01-04"),
    ("2026-W53", "2026-12-28", "2027-01-03"),
    ("July", "2025-07-01", "2025-07-31"),
    ("march", "2026-03-01", "2026-03-31"),
    ("dec 2019", "2019-12-01", "2019-12-31"),
    ("last 7 days", "2026-02-24", "2026-03-02"),
    ("3d", "2026-02-27", "2026-03-02"),
    ("7d ago", "2026-02-23", "2026-02-23"),
    ("jan 5", "2026-01-05", "2026-01-05"),
    ("feb 29", "2024-02-29", "2024-02-29"),
    ("2025-07-14", "2025-07-14", "2025-07-14"),
    ("dec 1 to dec 12", "2025-12-01", "2025-12-12"),
    ("From 2025-07 until 2025-09", "2025-07-01", "2025-09-30"),
    ("2026-01-05 - 2026-01-09", "2026-01-05", "2026-01-09"),
    ("since friday", "2026-02-27", "2026-03-02"),
  ])
  func readsRanges(text: String, first: String, last: String) throws {
    let reader = TimeReader(now: mondayAtSeven, zone: berlin, direction: .past)
    #expect(try reader.period(text) == Day(first)...Day(last))
  }

  @Test(arguments: ["2025-13", "2025-W53", "2025-W00", "0000", "last 0 days", "99999y", "soon"])
  func refusesWhatIsNoRange(text: String) {
    let reader = TimeReader(now: mondayAtSeven, zone: berlin, direction: .past)
    #expect(throws: Refusal.self) { try reader.days(text) }
  }

  @Test(arguments: [
    ("friday", "2026-03-06"), ("mar 31", "2026-03-31"), ("april", "2026-04-30"),
    ("3d", "2026-02-27"),
  ])
  func aRangeEndsAfterItBegins(text: String, expected: String) throws {
    let reader = TimeReader(now: mondayAtSeven, zone: berlin, direction: .past)
    #expect(try reader.lastDay(text, ofRangeFrom: Day("2026-03-02")) == Day(expected))
  }

  @Test(arguments: ["2026 to 2025", "since tomorrow", "since", "to", "monday to", "to monday"])
  func refusesASpanWithoutTwoEndsInOrder(text: String) {
    let reader = TimeReader(now: mondayAtSeven, zone: berlin, direction: .past)
    #expect(throws: Refusal.self) { try reader.period(text) }
  }

  @Test(arguments: [("this friday", "2026-11-06"), ("this sunday", "2026-11-01")])
  func whatIsDueThisWeekdayIsNotOverdue(text: String, expected: String) throws {
    let onSunday = TimeReader(now: november, zone: berlin, direction: .future)
    #expect(try onSunday.day(text) == Day(expected))
  }

  @Test(arguments: [
    ("last night", "2026-03-01T21:00:00+01:00"),
    ("yesterday evening", "2026-03-01T19:00:00+01:00"),
    ("friday afternoon", "2026-02-27T15:00:00+01:00"),
    ("this morning", "2026-03-02"),
    ("yesterday", "2026-03-01"),
  ])
  func aPartOfADayHasAUsualTimeUnlessThatIsStillToCome(text: String, expected: String) throws {
    let reader = TimeReader(now: mondayAtSeven, zone: berlin, direction: .past)
    #expect(try reader.readRoughly(text).json == expected.json)
  }

  private func pastMoment(_ text: String, at now: Instant) throws -> Moment {
    try TimeReader(now: now, zone: berlin, direction: .past).moment(text)
  }
}
