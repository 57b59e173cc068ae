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
    ("6:00", "2026-03-03T06:00:00+01:00"),
    ("in 2h", "2026-03-02T09:00:00+01:00"),
  ])
  func readsFutureDaysAndTimes(text: String, expected: String) throws {
    let reader = TimeReader(now: mondayAtSeven, zone: berlin, direction: .future)
    #expect(try reader.read(text).json == expected.json)
  }

  @Test(arguments: [
    "", "20", "25:00", "13pm", "yesterday", "soon", "2026-02-30 10:00", "90 ago", "20:00 x",
    "9999999999999999999d ago",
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
    #expect(refusal.message.contains("2026-10-25T02:30:00+02:00 or 2026-10-25T02:30:00+01:00"))
  }

  private func pastMoment(_ text: String, at now: Instant) throws -> Moment {
    try TimeReader(now: now, zone: berlin, direction: .past).moment(text)
  }
}
