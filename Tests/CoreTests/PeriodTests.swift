import Testing

@testable import Core

struct PeriodTests {
  let bench: Bench

  init() throws {
    bench = try Bench()
    // The second ends in 2026 by Berlin's clocks, and in 2025 by UTC.
    let fasts = [
      ("2025-12-27 20:00", "2025-12-28 12:00"),
      ("2025-12-31 14:30", "2026-01-01 00:30"),
      ("2026-01-03 20:00", "2026-01-04 14:00"),
      ("2026-02-28 20:00", "2026-03-01 12:00"),
    ]
    for (start, end) in fasts {
      try bench.send("history.add", ["start": bench.typed(start), "end": bench.typed(end)])
    }
  }

  @Test(arguments: [
    ("week", ["2025-W52 1", "2026-W01 2", "2026-W09 1"]),
    ("month", ["2025-12 1", "2026-01 2", "2026-03 1"]),
    ("year", ["2025 1", "2026 3"]),
  ])
  func aFastBelongsToTheLocalDayOnWhichItEnded(unit: String, expected: [String]) throws {
    let periods = try [JSON](json: bench.query("periods", ["by": unit.json]))
    #expect(periods.map { "\($0["period"].string ?? "") \($0["count"])" } == expected)
  }

  @Test func aLimitKeepsTheLatestOfTheDaysAskedFor() throws {
    let periods = try bench.query("periods", ["by": "month", "to": "2026-02-28", "limit": 1])
    let january: JSON = [
      "period": "2026-01", "count": 2, "goalsMet": 1, "totalSeconds": 100_800,
      "averageSeconds": 50400,
    ]
    #expect(periods == [january])
  }
}
