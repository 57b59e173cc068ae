import Harness
import Testing

@testable import Core

/// A weight that rose by 100 g a day through 2025, and has fallen by 50 g a day since.
struct TrendChangeTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 09:00")
    let newYear = try Day("2026-01-01")
    let rows = try (Day("2025-10-01")...Day("2026-03-02")).eachDay.map { day in
      let distance = Double(day - newYear)
      return "\(day) 07:00,\((90 - max(0.05 * distance, -0.1 * distance)).text(decimals: 0...2))"
    }
    try bench.importing("date,weight (kg)\n" + rows.joined(separator: "\n"))
  }

  private func change(from: String? = nil, to: String? = nil) throws -> TrendChange? {
    let arguments: KeyValuePairs<String, JSON?> = [
      "kind": "weight", "from": from?.json, "to": to?.json,
    ]
    return try Trend(json: bench.query("measurement.trend", arguments)).change
  }

  @Test func itIsComparedWithFourWeeksBefore() throws {
    #expect(try change()?.from == Day("2026-02-02"))
    #expect(try change()?.text(in: "kg") == "87.1 kg, -0.35 kg a week")
  }

  @Test func aLongerRangeIsComparedWithItsBeginning() throws {
    let change = try change(from: "2025-01-01", to: "2025-12-31")
    #expect(try change?.from == Day("2025-10-01"))
    #expect(change?.text(in: "kg").hasSuffix("+0.7 kg a week") == true)
  }

  @Test func aSlipDoesNotMoveIt() throws {
    try bench.send("measurement.add", ["kind": "weight", "value": 8.7.json])
    #expect(try change()?.text(in: "kg").hasSuffix("-0.35 kg a week") == true)
  }

  @Test func afterAGapAFewDaysGiveNoChangePerWeek() throws {
    for day in ["2026-06-01", "2026-06-03"] {
      try bench.advance(to: day + " 07:00")
      try bench.send("measurement.add", ["kind": "weight", "value": 85])
    }
    #expect(try change()?.from == Day("2026-06-01"))
    #expect(try change()?.text(in: "kg") == "85.0 kg")
  }

  @Test func eachMonthHasItsAverageAndItsChange() throws {
    let answer = try bench.query(
      "measurement.periods",
      ["kind": "weight", "by": "month", "from": "2026-02-01", "to": "2026-02-28"])
    let month = try #require([MeasuredPeriod](json: answer).first)
    #expect(month.name == "2026-02")
    #expect([month.average, month.lowest].map(month.text) == ["87.8 kg", "87.1 kg"])
    #expect(abs(try #require(month.change) + 1.475) < 0.001)
  }

  @Test func theDayHasTheSameTrendAndItsOwnWater() throws {
    for (value, unit, time) in [(1, "l", "yesterday 23:00"), (250, "ml", "7:00"), (1, "l", "8:00")]
    {
      try bench.send(
        "measurement.add",
        ["kind": "water", "value": value.json, "unit": unit.json, "at": bench.typed(time)])
    }
    let today = try Today(json: bench.query("today"))
    #expect(try today.weightTrend == change())
    #expect(today.water == 1250)
  }

  @Test(arguments: [1, 3, 7, 20])
  func theDayAgreesWithTheWholeTrendAfterAChangeOfHabit(interval: Int) throws {
    var random = Seeded(interval)
    for _ in 0..<30 {
      bench.now = bench.now + (1 + random.number(below: 2 * interval)) * Day.length
      let value = random.oneIn(8) ? 8 : 84 + Double(random.number(below: 30)) / 10
      try bench.send("measurement.add", ["kind": "weight", "value": value.json])
      #expect(try Today(json: bench.query("today")).weightTrend == change())
    }
  }

  @Test(arguments: [
    (-0.354, "kg", "-0.35 kg"), (-0.001, "kg", "±0 kg"), (0.05, "st", "+0.7 lb"),
    (12.4, "ml", "+12 ml"),
  ])
  func aDifferenceHasItsSign(value: Double, unit: String, text: String) {
    #expect(Amount(value, unit: unit).signedText == text)
  }
}
