import Formats
import Testing

@testable import Core

struct StatisticsTests {
  /// The clocks go forward in the second night.
  let twoDays = ["2026-03-27 20:00,2026-03-28 12:00", "2026-03-28 20:00,2026-03-29 13:00"]

  /// The statistics of fasts with a goal of 16 hours, each given as "start,end".
  private func statistics(
    of fasts: [String], at now: String, runningSince start: String? = nil
  ) throws -> JSON {
    let bench = try Bench()
    bench.now = try Instant(now)
    let table = (["start,end"] + fasts).joined(separator: "\n")
    try bench.importing(table) { $0.goal = 16 * Length.hour }
    if let start { try bench.send("start", ["at": bench.typed(start)]) }
    return try bench.query("stats", ["now": now.json])
  }

  @Test func todayWithoutAFastAndAClockChangeDoNotBreakAStreak() throws {
    let stats = try statistics(of: twoDays, at: "2026-03-30T23:00:00+02:00")
    #expect(stats["currentStreak"] == 2)
    #expect(stats["longestStreak"] == 2)
  }

  @Test func aWholeDayWithoutAFastEndsAStreak() throws {
    let stats = try statistics(of: twoDays, at: "2026-03-31T00:10:00+02:00")
    #expect(stats["currentStreak"] == 0)
    #expect(stats["longestStreak"] == 2)
  }

  @Test func aFastThatStillRunsDoesNotBreakAStreak() throws {
    let stats = try statistics(
      of: twoDays, at: "2026-04-01T07:00:00+02:00", runningSince: "2026-03-29 20:00")
    #expect(stats["currentStreak"] == 2)
    #expect(stats["longestStreak"] == 2)
  }

  @Test func aLongFastCountsEachWholeDayAndAShortOneNone() throws {
    let long = "2026-03-29 20:00,2026-04-01 08:00"
    let short = "2026-04-01 20:00,2026-04-02 08:00"
    let usual = "2026-04-02 20:00,2026-04-03 12:00"
    let stats = try statistics(of: twoDays + [long, short, usual], at: "2026-04-03T13:00:00+02:00")
    #expect(stats["currentStreak"] == 1)
    #expect(stats["longestStreak"] == 5)
  }

  @Test func crossingTheDateLineDoesNotBreakAStreak() throws {
    let fasts = [
      "2026-05-01T00:00:00-07:00,2026-05-01T16:00:00-07:00",
      "2026-05-02T18:00:00+12:00,2026-05-03T10:00:00+12:00",
    ]
    let stats = try statistics(of: fasts, at: "2026-05-03T12:00:00+12:00")
    #expect(stats["currentStreak"] == 2)
    #expect(stats["longestStreak"] == 2)
  }

  @Test func streaksCanBeTurnedOff() throws {
    let stats = try Bench(config: "[display]\nstreaks=no").query("stats")
    #expect(stats.object?["currentStreak"] == .null)
    #expect(stats.object?["longestStreak"] == .null)
  }
}
