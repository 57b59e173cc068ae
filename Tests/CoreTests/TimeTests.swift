import Testing

@testable import Core

struct TimeTests {
  @Test(arguments: [
    ("16h", 57600), ("16h30m", 59400), ("16.5h", 59400), ("90m", 5400), ("2s", 2), ("3d", 259_200),
    ("16:8", 57600),
    ("trf16", 57600),
    ("TRF18", 64800), ("trf20", 72000), ("omad", 82800), ("366d", 31_622_400),
    ("1 hour 5 min", 3900),
  ])
  func readsGoals(text: String, seconds: Int) throws { #expect(try Length.goal(text) == seconds) }

  @Test(arguments: [
    ("16:30", "16h30m"), ("16", "needs a unit"), ("0s", "1 second"), ("367d", "366 days"),
    ("-1h", "not a duration"),
    ("1m1h", "not a duration"), ("nan", "not a duration"), ("", "not a duration"),
  ])
  func refusesGoals(text: String, reason: String) {
    #expect(
      #expect(throws: Refusal.self) { try Length.goal(text) }?.message.contains(reason) == true)
  }

  @Test(arguments: [
    ("20:00", "03-01T20:00"), ("8pm", "03-01T20:00"), ("12am", "03-02T00:00"),
    ("6:30 AM", "03-02T06:30"),
    ("07:00", "03-02T07:00"),
    ("yesterday 06:00", "03-01T06:00"), ("8pm yesterday", "03-01T20:00"),
    ("2026-02-01 20:00", "02-01T20:00"),
    ("90m ago", "03-02T05:30"),
    ("1h30m ago", "03-02T05:30"), ("-2h", "03-02T05:00"), ("friday 20:00", "02-27T20:00"),
    ("monday 20:00", "02-23T20:00"),
  ])
  func readsPastTimesOnAMondayAtSeven(text: String, expected: String) throws {
    #expect(try Bench().typed(text) == "2026-\(expected):00+01:00")
  }

  @Test(arguments: [
    ("tomorrow", "03"), ("friday", "06"), ("monday", "09"), ("today", "02"), ("+3d", "05"),
    ("6:00", "03T06:00:00+01:00"), ("in 2h", "02T09:00:00+01:00"),
  ])
  func readsDueDates(text: String, expected: String) throws {
    #expect(
      try TimeReader(now: Bench().now, zone: .berlin, direction: .future).read(text).json
        == "2026-03-\(expected)")
  }

  @Test(arguments: [
    "", "20", "25:00", "13pm", "yesterday", "soon", "2026-02-30 10:00", "90 ago", "20:00 x",
    "9999999999999999999d ago",
  ])
  func neverFallsBackToNow(text: String) throws {
    #expect(throws: Refusal.self) { try Bench().typed(text) }
  }

  @Test func aClockChangeIsHandledOpenly() throws {
    let bench = try Bench(at: "2026-11-01 12:00")
    #expect(
      #expect(throws: Refusal.self) { try bench.typed("2026-03-29 02:30") }?.message.contains(
        "does not exist") == true)
    let doubled = #expect(throws: Refusal.self) { try bench.typed("2026-10-25 02:30") }
    #expect(
      doubled?.message.contains("2026-10-25T02:30:00+02:00 or 2026-10-25T02:30:00+01:00") == true)
  }

  @Test func instantsTakeAnyRFC3339() throws {
    for text in [
      "2026-03-01T20:00:00+01:00", "2026-03-01t19:00:00.999z", "2026-03-01 13:30:00-05:30",
    ] {
      #expect(try Instant(text).description == "2026-03-01T19:00:00Z")
    }
  }

  @Test func daysRoundTrip() throws {
    for number in stride(from: -719_162, through: 2_932_896, by: 997) {
      #expect(try Day(Day(number: number).description).number == number)
    }
    #expect(
      Day(year: 2100, month: 2, day: 29) == nil
        && Day(year: 2000, month: 2, day: 29)?.weekdayName == "Tue")
  }
}
