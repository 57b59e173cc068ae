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
    let change: JSON = [
      "from": "2025-12-01", "to": "2025-12-31", "count": 1, "goalsMet": 0, "totalSeconds": 43200,
      "averageSeconds": -7200,
    ]
    let january: JSON = [
      "period": "2026-01", "count": 2, "goalsMet": 1, "totalSeconds": 100_800,
      "averageSeconds": 50400, "usualStart": "17:15", "usualEnd": "19:15", "change": change,
    ]
    #expect(periods == [january])
  }

  @Test func theChangeIsFromTheCalendarsPeriodBeforeEvenIfThatIsEmpty() throws {
    let changes = try [JSON](json: bench.query("periods", ["by": "month"])).map { $0["change"] }
    #expect(changes[0] == .null)
    #expect(changes[2]["from"] == "2026-02-01")
    #expect(changes[2]["count"] == 1)
    #expect(changes[2]["averageSeconds"] == .null)
  }

  @Test(arguments: [("2026-12-31", "2025-01-01"), ("2026-01-10", "2025-12-22")])
  func aRangeIsComparedWithItsLikeBefore(last: String, firstBefore: String) throws {
    let change = try bench.query("stats", ["from": "2026-01-01", "to": last.json])["change"]
    #expect(change["from"] == firstBefore.json)
    #expect(change["to"] == "2025-12-31")
  }

  @Test func startsAroundMidnightAreUsuallyAtMidnight() throws {
    for start in ["2026-02-10 23:30", "2026-02-13 00:10", "2026-02-15 00:40"] {
      let end = try Bench.instant(start) + 16 * Length.hour
      try bench.send("history.add", ["start": bench.typed(start), "end": end.json])
    }
    let february = try bench.query("stats", ["from": "2026-02-01", "to": "2026-02-28"])
    #expect(february["usualStart"] == "00:10")
    #expect(february["usualEnd"] == "16:10")
  }
}
