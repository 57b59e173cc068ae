import Testing

@testable import Core

/// Figures over eight weeks of 16 hours on three weekdays, and 36 hours from each Sunday.
struct MixedGoalTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 07:00")
    try bench.planUsualWeek(from: "2026-01-04")
    try bench.keepUsualWeek(from: "2026-01-04", to: "2026-02-28")
  }

  private func rows(by grouping: String) throws -> [JSON] {
    try bench.query("periods", ["by": grouping.json]).array ?? []
  }

  @Test func eachGoalHasARowAndThoseWithoutOneComeLast() throws {
    try bench.importing("start,end\n2025-12-01 20:00,2025-12-02 10:00")
    let rows = try rows(by: "goal")
    #expect(rows.map { $0["goal"] } == [57_600, 129_600, .null])
    #expect(rows.map { $0["count"] } == [24, 8, 1])
    #expect(rows.map { $0["averageSeconds"] } == [57_600, 129_600, 50_400])
    #expect(rows.allSatisfy { $0.object?["period"] == nil })
  }

  @Test func aWeekdayIsThatOfThePlansDayOnWhichAFastBegan() throws {
    try bench.addFast("2026-02-28 00:30", hours: 12)
    let rows = try rows(by: "weekday")
    #expect(rows.map { $0["weekday"] } == ["tuesday", "wednesday", "thursday", "friday", "sunday"])
    #expect(rows.last?["averageSeconds"] == 129_600)
  }

  @Test func theStatisticsHaveEachGoalOnlyWhereGoalsAreMixed() throws {
    #expect(try bench.query("stats")["goals"].array?.count == 2)
    let weekdays = try bench.query("stats", ["from": "2026-01-07", "to": "2026-01-09"])
    #expect(weekdays["goals"].isNull)
  }

  @Test func theTrendHasOnlyLengthsThatOccur() throws {
    let trends = try Report(json: bench.query("report")).lengths
    #expect(trends.map(\.goal) == [57_600, 129_600])
    #expect(trends.map { Set($0.lines.joined().map(\.seconds)) } == [[57_600], [129_600]])
  }
}
