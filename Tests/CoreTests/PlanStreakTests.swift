import Harness
import Testing

@testable import Core

/// Streaks and the calendar under a plan. 2026-03-01 is a Sunday.
struct PlanStreakTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-27 13:00")
  }

  /// The current and the longest streak. The day's view must agree with the statistics.
  private var streaks: [Int?] {
    get throws {
      let stats = try bench.query("stats")
      #expect(try bench.query("today")["streak"] == stats["currentStreak"])
      return [stats["currentStreak"].int, stats["longestStreak"].int]
    }
  }

  private func calendar(_ first: String, _ last: String) throws -> [CalendarDay] {
    try [CalendarDay](json: bench.query("calendar", ["from": first.json, "to": last.json]))
  }

  @Test func aYearThatWasKeptIsOneStreak() throws {
    try bench.planUsualWeek(from: "2025-03-30")
    try bench.keepUsualWeek(from: "2025-03-30", to: "2026-03-26")
    #expect(try streaks == [52 * 5, 52 * 5])
  }

  @Test(arguments: [("2026-03-29 23:00", 20), ("2026-03-30 03:59", 20), ("2026-03-30 05:00", 0)])
  func aStreakLastsThroughRestAndToTheEndOfTheNextPlannedDay(now: String, days: Int) throws {
    try bench.planUsualWeek(from: "2026-03-01")
    try bench.keepUsualWeek(from: "2026-03-01", to: "2026-03-26")
    try bench.advance(to: now)
    #expect(try streaks == [days, 20])
  }

  @Test func aRunningFastHoldsItsDaysOpen() throws {
    try bench.planUsualWeek(from: "2026-03-01")
    try bench.keepUsualWeek(from: "2026-03-22", to: "2026-03-26")
    try bench.advance(to: "2026-03-31 06:00")
    try bench.send("start", ["at": bench.typed("sunday 19:00")])
    #expect(try streaks == [5, 5])
    #expect(
      try calendar("2026-03-28", "2026-03-31").map(\.outcome) == [.rest, .running, .running, .open])
  }

  @Test func aMissedDayEndsItUntilThatIsMadeARestDay() throws {
    try bench.planUsualWeek(from: "2026-03-01")
    try bench.keepUsualWeek(from: "2026-03-01", to: "2026-03-17")
    try bench.keepUsualWeek(from: "2026-03-19", to: "2026-03-26")
    #expect(try streaks == [6, 13])
    try bench.type("rest", "mar 18")
    #expect(try streaks == [19, 19])
  }

  @Test func aLongFastThatFallsShortKeepsNeitherOfItsDays() throws {
    try bench.planUsualWeek(from: "2026-03-01")
    try bench.addFast("2026-03-22 19:00", hours: 34)
    try bench.keepUsualWeek(from: "2026-03-23", to: "2026-03-26")
    #expect(try streaks == [3, 3])
    #expect(try calendar("2026-03-22", "2026-03-24").map(\.outcome) == [.notKept, .notKept, .kept])
  }

  @Test func aFastOnARestDayAndASecondOnOneDayDoNotCount() throws {
    try bench.planUsualWeek(from: "2026-03-01")
    try bench.keepUsualWeek(from: "2026-03-19", to: "2026-03-24")
    try bench.addFast("2026-03-20 20:00", hours: 16)
    try bench.addFast("2026-03-25 12:00", hours: 1)
    try bench.send("history.update", ["id": "last", "goal": "1h"])
    try bench.keepUsualWeek(from: "2026-03-25", to: "2026-03-26")
    #expect(try streaks == [6, 6])
  }

  @Test func aStreakGoesOnIntoAPlanAndOutOfIt() throws {
    try bench.type("plan", "weekdays 16h", from: "2026-03-18")
    try bench.type("plan", "off", from: "2026-03-25")
    for day in [15, 16, 17, 18, 19, 20, 23, 24, 25, 26] {
      try bench.addFast("2026-03-\(day) 20:00", hours: 16)
    }
    #expect(try streaks == [10, 10])
  }

  @Test func aHolidayHoldsAStreakWithoutAWeeklyPlan() throws {
    for day in [15, 16, 17, 22, 23] {
      try bench.addFast("2026-03-\(day) 20:00", hours: 16)
    }
    #expect(try streaks == [0, 3])
    try bench.type("rest", "mar 18 to mar 21")
    try bench.type("rest", "mar 24 to mar 26")
    #expect(try streaks == [5, 5])
  }

  @Test func aDateThatAFlightSkipsDoesNotBreakIt() throws {
    try bench.type("plan", "daily 16h", from: "2026-03-01")
    let fasts = [
      ("2026-03-23T20:00:00-07:00", "2026-03-24T12:00:00-07:00"),
      ("2026-03-25T16:00:00+13:00", "2026-03-26T08:00:00+13:00"),
      ("2026-03-26T20:00:00+13:00", "2026-03-27T12:00:00+13:00"),
    ]
    for (start, end) in fasts {
      try bench.send("history.add", ["start": start.json, "end": end.json])
    }
    #expect(try streaks == [3, 3])
  }

  @Test func aFastThatOutlastsTheNextStartKeepsThatDayToo() throws {
    try bench.planUsualWeek(from: "2026-03-01")
    try bench.addFast("2026-03-24 20:00", hours: 25)
    try bench.addFast("2026-03-26 20:00", hours: 16)
    #expect(try streaks == [3, 3])
  }

  @Test func anOrdinaryFastOnAFlightEastKeepsOneDayAndBreaksNothing() throws {
    try bench.type("plan", "daily 16h 20:00", from: "2026-03-01")
    let fasts = [
      ("2026-03-24T20:00:00-04:00", "2026-03-26T02:00:00+09:00"),
      ("2026-03-26T20:00:00+09:00", "2026-03-27T12:00:00+09:00"),
    ]
    for (start, end) in fasts {
      try bench.send("history.add", ["start": start.json, "end": end.json])
    }
    #expect(try streaks == [2, 2])
  }

  @Test func aRangeDoesNotCutTheCurrentStreak() throws {
    try bench.planUsualWeek(from: "2026-03-01")
    try bench.keepUsualWeek(from: "2026-03-01", to: "2026-03-26")
    #expect(try bench.query("stats", ["from": "2026-03-23"])["currentStreak"] == 20)
  }

  @Test func aFastImportedWithoutAGoalIsHeldToItsDays() throws {
    try bench.importing(
      "start,end\n2026-03-25 20:00,2026-03-26 11:00\n2026-03-26 20:00,2026-03-27 12:00")
    try bench.planUsualWeek(from: "2026-03-01")
    #expect(try streaks == [1, 1])
  }

  @Test func streaksCanStillBeTurnedOff() throws {
    try bench.planUsualWeek(from: "2026-03-01")
    try bench.keepUsualWeek(from: "2026-03-22", to: "2026-03-26")
    try bench.configure("[display]\nstreaks = no")
    #expect(try streaks == [nil, nil])
  }

  @Test func theCalendarHasAFastOnTheDayWhenItBegan() throws {
    try bench.planUsualWeek(from: "2026-03-01")
    try bench.keepUsualWeek(from: "2026-03-15", to: "2026-03-18")
    let week = try calendar("2026-03-15", "2026-03-21")
    #expect(week.map(\.outcome) == [.kept, .kept, .kept, .kept, .notKept, .rest, .rest])
    #expect(week.map(\.fasts.count) == [1, 0, 1, 1, 0, 0, 0])
    #expect(week.map(\.shade?.rawValue) == [3, 3, 2, 2, nil, nil, nil])
  }

  @Test func theLastFastBeforeAPlanIsNotOnItsFirstDay() throws {
    try bench.addFast("2026-03-25 20:00", hours: 16)
    try bench.planUsualWeek(from: "2026-03-26")
    #expect(try calendar("2026-03-25", "2026-03-26").map(\.fasts.count) == [1, 0])
  }

  /// The calendar judges each day by itself, and so is an independent count.
  @Test(arguments: 1...20)
  func theStreaksAreTheRunsOfKeptDaysInTheCalendar(seed: Int) throws {
    var random = Seeded(seed)
    bench.zone = .tokyo
    try bench.planUsualWeek(from: "2025-12-01")
    try bench.type("plan", random.pick(["sat 16h", "mon rest", "wed 40h 8am"]), from: "2026-02-01")
    var free = try Bench.instant("2025-12-01 00:00")
    for day in try (Day("2025-12-02")...Day("2026-03-24")).eachDay {
      if random.oneIn(15) { try bench.send("rest.add", ["from": day.json]) }
      let start = bench.zone.midnight(of: day) + (17 + random.number(below: 9)) * Length.hour
      guard start >= free, !random.oneIn(12) else { continue }
      let goal = bench.state.usualGoal(forStartAt: bench.zone.local(start))
      let extraHours = random.oneIn(12) ? -1 : random.number(below: 3)
      free = start + (goal + extraHours * Length.hour)
      try bench.send("history.add", ["start": start.json, "end": free.json])
    }

    let outcomes = try calendar("2025-12-01", "2026-03-27").compactMap(\.outcome)
    let runs = outcomes.split(separator: .notKept, omittingEmptySubsequences: false)
    let kept = runs.map { run in run.count { $0 == .kept } }
    #expect(try streaks == [kept.last, kept.max()])
  }
}
