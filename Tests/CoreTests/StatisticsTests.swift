import Testing

@testable import Core

struct StatisticsTests {
  /// Current and longest streak, for fasts with a 16 h goal given as "start,end".
  private func streaks(_ fasts: [String], at now: String, running: String? = nil) throws -> [JSON] {
    let bench = try Bench()
    bench.now = try Instant(now)
    try bench.importing((["start,end"] + fasts).joined(separator: "\n")) { $0.goal = 57600 }
    if let running { try bench.send("start", ["at": bench.typed(running)]) }
    let stats = try bench.query("stats", ["now": now.json])
    return [stats["currentStreak"], stats["longestStreak"]]
  }

  let twoDays = ["2026-03-27 20:00,2026-03-28 12:00", "2026-03-28 20:00,2026-03-29 13:00"]

  @Test func todayWithoutAFastAndAClockChangeDoNotBreakIt() throws {
    #expect(try streaks(twoDays, at: "2026-03-30T23:00:00+02:00") == [2, 2])
    #expect(try streaks(twoDays, at: "2026-03-31T00:10:00+02:00") == [0, 2])
  }

  @Test func aFastThatStillRunsDoesNotBreakIt() throws {
    #expect(
      try streaks(twoDays, at: "2026-04-01T07:00:00+02:00", running: "2026-03-29 20:00") == [2, 2])
  }

  @Test func aLongFastCountsEachWholeDayAndAShortOneNone() throws {
    let fasts =
      twoDays + [
        "2026-03-29 20:00,2026-04-01 08:00", "2026-04-01 20:00,2026-04-02 08:00",
        "2026-04-02 20:00,2026-04-03 12:00",
      ]
    #expect(try streaks(fasts, at: "2026-04-03T13:00:00+02:00") == [1, 5])
  }

  @Test func crossingTheDateLineDoesNotBreakIt() throws {
    let fasts = [
      "2026-05-01T00:00:00-07:00,2026-05-01T16:00:00-07:00",
      "2026-05-02T18:00:00+12:00,2026-05-03T10:00:00+12:00",
    ]
    #expect(try streaks(fasts, at: "2026-05-03T12:00:00+12:00") == [2, 2])
  }

  @Test func streaksCanBeTurnedOff() throws {
    #expect(try Bench(config: "[display]\nstreaks=no").query("stats")["currentStreak"] == .null)
  }
}
