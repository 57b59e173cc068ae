import Testing

@testable import Core

struct ViewTests {
  @Test func todayHasWhatIsDueAndOverdueButNothingThatWaits() throws {
    let bench = try Bench(at: "2026-03-02 12:00")
    try bench.send("todo.add", ["text": "Old", "due": "2026-03-01"])
    try bench.send("todo.add", ["text": "Now", "due": "2026-03-02"])
    try bench.send("todo.add", ["text": "Later", "due": "2026-03-03"])
    try bench.send("todo.add", ["text": "Hidden", "due": "2026-03-01", "wait": "2026-03-05"])

    let today = try Today(json: bench.query("today"))

    #expect(today.due.map(\.text) == ["Old", "Now"])
    #expect(today.overdue == [1])
    #expect(today.openCount == 3)
    #expect(try bench.query("today", ["limit": 1])["due"].array?.count == 1)
  }

  @Test func todayIsTheAskersDay() throws {
    let bench = try Bench(at: "2026-03-02 20:00")
    #expect(try bench.query("today")["day"] == "2026-03-02")
    #expect(try bench.query("today", ["zone": "Asia/Tokyo"])["day"] == "2026-03-03")
    #expect(try bench.query("today", ["zone": "+09:00"])["day"] == "2026-03-03")
    #expect(try bench.query("today", ["at": "2026-03-03T04:00:00+09:00"])["day"] == "2026-03-03")
    #expect(throws: Refusal.self) { try bench.query("today", ["zone": "Mars/Olympus"]) }
  }

  @Test func todayFollowsTheSettings() throws {
    let bench = try Bench(config: "[display]\nweight = lb\nclock = 12\n[fast]\nmonday = 20h")
    try bench.send("measurement.add", ["kind": "weight", "value": 80, "unit": "kg"])

    let today = try bench.query("today")

    #expect(today["display"] == ["clock": 12, "weight": "lb", "water": "ml", "weather": "metric"])
    #expect(today["weightText"] == "176.4 lb")
    #expect(today["plan"]["goal"] == 72_000)
  }

  @Test func theActiveTimerIsTheOneThatEndsSoonest() throws {
    let bench = try Bench(at: "2026-03-02 07:00")
    try bench.send("start")
    #expect(try bench.query("active")["timer"] == "fast")
    try bench.send("start", ["timer": "bread", "goal": "40m"])
    try bench.send("start", ["timer": "tea", "goal": "4m", "overrun": true])
    #expect(try bench.query("today")["active"]["timer"] == "tea")
    try bench.advance(to: "2026-03-02 07:05")
    #expect(try bench.query("active")["timer"] == "bread")
  }

  @Test func aDayIsShadedByAFastThatEndsAfterTheRange() throws {
    let bench = try Bench(at: "2026-03-10 12:00")
    try bench.send(
      "history.add",
      ["start": bench.typed("2026-03-01 20:00"), "end": bench.typed("2026-03-02 09:00")])
    try bench.send(
      "history.add",
      ["start": bench.typed("2026-03-03 20:00"), "end": bench.typed("2026-03-05 08:00")])

    let days = try [CalendarDay](
      json: bench.query("calendar", ["from": "2026-03-01", "to": "2026-03-04"]))

    #expect(days.map(\.shade) == [nil, .from12Hours, nil, .from20Hours])
    #expect(days.map(\.fasts.count) == [0, 1, 0, 0])
  }

  @Test func aCalendarPastItsLimitIsRefused() throws {
    let refusal = #expect(throws: Refusal.self) {
      try Bench().query("calendar", ["from": "0001-01-01", "to": "9999-12-31"])
    }
    #expect(refusal?.code == .tooLarge)
  }

  @Test func aReportDrawsNoDayBeforeTheFirstRecord() throws {
    let bench = try Bench(at: "2026-03-10 12:00")
    for time in ["2025-06-01 08:00", "2026-02-01 08:00"] {
      try bench.send("measurement.add", ["kind": "weight", "value": 80, "at": bench.typed(time)])
    }

    let report = try bench.query("report", ["from": "2025-01-01", "to": "2025-12-31"])

    #expect(report["chartFrom"] == "2025-06-01")
    #expect(report["chartTo"] == "2025-12-31")
    #expect(try bench.query("years") == [2025, 2026])
  }
}
