import Basics
import Testing

/// The time is 2026-12-24 11:00 in Berlin.
struct RunTimeReaderTests {
  private let reader: RunTimeReader

  init() throws {
    let summer = try Instant("2026-03-29T01:00:00Z")..<Instant("2026-10-25T01:00:00Z")
    let berlin = Zone { instant in summer.contains(instant) ? 7200 : 3600 }
    reader = RunTimeReader(now: try Instant("2026-12-24T11:00:00+01:00"), zone: berlin)
  }

  @Test(arguments: [
    ("2026-12-19 12:00 +01:00", "12:45", "2026-12-19 12:45 +01:00"),
    ("2026-12-19 00:10 +01:00", "23:50", "2026-12-18 23:50 +01:00"),
    ("2026-12-19 23:50 +01:00", "midnight", "2026-12-20 00:00 +01:00"),
    ("2026-12-24 10:30 +01:00", "11:30", "2026-12-23 11:30 +01:00"),
    ("2026-03-28 23:00 +01:00", "4am", "2026-03-29 04:00 +02:00"),
    ("2026-12-19 12:00 +09:00", "12:45", "2026-12-19 12:45 +09:00"),
    ("2026-12-19 12:00 +01:00", "yesterday 12:45", "2026-12-23 12:45 +01:00"),
  ])
  func aClockTimeIsNearestToTheOneThatItReplaces(old: String, text: String, expected: String) throws
  {
    #expect(try reader.start(text, replacing: Moment(old)).typed == expected)
    #expect(try reader.end(text, from: nil, replacing: Moment(old)).typed == expected)
  }

  @Test func aLengthAsAnEndCountsFromTheStart() throws {
    let end = try reader.end("+16h", from: Moment("2026-03-28 20:00 +01:00"), replacing: nil)
    #expect(end.typed == "2026-03-29 13:00 +02:00")
  }

  @Test func aCorrectionDoesNotGuessAtARepeatedTime() throws {
    let old = try Moment("2026-10-25 04:00 +01:00")
    let refusal = try refusal { try reader.start("2:30", replacing: old) }
    #expect(refusal.message.contains("happens twice"))
  }

  @Test(arguments: [
    ("2026-12-10 20:00", "12:00", "2026-12-10 20:00 to 2026-12-11 12:00"),
    ("2026-12-10 06:00", "22:00", "2026-12-10 06:00 to 2026-12-10 22:00"),
    ("2026-12-10 20:00", "20:00", "2026-12-10 20:00 to 2026-12-11 20:00"),
    ("2026-12-10 20:00", "+36h", "2026-12-10 20:00 to 2026-12-12 08:00"),
    ("20:00", "10:00", "2026-12-23 20:00 to 2026-12-24 10:00"),
    ("20:00", "12:00", "2026-12-22 20:00 to 2026-12-23 12:00"),
    ("9:00", "9:00", "2026-12-23 09:00 to 2026-12-24 09:00"),
    ("20:00", "+16h", "2026-12-22 20:00 to 2026-12-23 12:00"),
    ("20:00", "Dec 11 noon", "2026-12-10 20:00 to 2026-12-11 12:00"),
  ])
  func theTimesOfAnAddedRunBelongTogether(start: String, end: String, expected: String) throws {
    let run = try reader.pastRun(start: start, end: end)
    #expect("\(run.start.shown) to \(run.end.shown)" == expected)
  }
}
