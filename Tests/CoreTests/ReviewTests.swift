import Testing

@testable import Core

/// The week from Monday 2026-03-02, seen on its Thursday.
struct ReviewTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-01 23:00")
    try bench.planUsualWeek(from: "2026-02-01")
    try bench.send("todo.add", ["text": "Last week's", "completed": true])
    try bench.advance(to: "2026-03-02 00:30")
    try bench.send("todo.add", ["text": "This week's", "completed": true])
    try bench.advance(to: "2026-03-05 15:00")
    try bench.keepUsualWeek(from: "2026-02-01", to: "2026-03-03")
    try bench.addFast("2026-03-04 20:00", hours: 13)
  }

  private func review(from: String? = nil, to: String? = nil) throws -> Review {
    try Review(json: bench.query("review", ["from": from?.json, "to": to?.json]))
  }

  @Test func theFastsStandAgainstThePlan() throws {
    let fasts = try review().fasts
    #expect(fasts.days.map(\.outcome) == [.kept, .kept, .notKept, .open, .rest, .rest, .open])
    #expect(
      [fasts.tally.planned, fasts.tally.kept, fasts.tally.open, fasts.tally.rest] == [5, 2, 2, 2])
    #expect(fasts.tally.totals.totalSeconds == 29 * Length.hour)
  }

  @Test func sundaysFastIsInTheWeekInWhichItBegan() throws {
    let fasts = try review(from: "2026-02-23", to: "2026-03-01").fasts
    #expect(fasts.days.last?.fasts.map(\.length) == [36 * Length.hour])
    #expect(fasts.tally.kept == 5)
    #expect(fasts.streak == nil)
  }

  @Test func aLongRangeIsAddedUpByPeriods() throws {
    let periods = try review(from: "2026-02-01", to: "2026-02-28").fasts.periods
    #expect(periods.map(\.name) == ["2026-W05", "2026-W06", "2026-W07", "2026-W08", "2026-W09"])
    #expect(periods.map(\.kept) == [1, 5, 5, 5, 4])
  }

  @Test func itHasWhatWasCompletedAndWrittenOnItsLocalDays() throws {
    for time in ["2026-03-01 23:30", "2026-03-02 00:30"] {
      try bench.send("entry.add", ["text": time.json, "at": bench.typed(time)])
    }
    #expect(try review().completed.map(\.text) == ["This week's"])
    #expect(try review().entries.map(\.text) == ["2026-03-02 00:30"])
  }

  @Test func theWeightIsComparedWithTheWeekBefore() throws {
    for (day, value) in [("02-24", 82), ("02-26", 81), ("03-03", 81), ("03-05", 80)] {
      let time = try bench.typed("2026-\(day) 07:00")
      try bench.send("measurement.add", ["kind": "weight", "value": value.json, "at": time])
    }
    let weight = try #require(review().weight)
    #expect(weight.period.average == 80.5)
    #expect(weight.period.change == -1)
  }

  @Test func theTimeIsThatOfThePomodoro() throws {
    try bench.send("pomodoro.start", ["label": "Report"])
    try bench.advance(to: "2026-03-05 16:00")
    #expect(try review().time.labels.map(\.seconds) == [25 * Length.minute])
  }

  @Test func whatComesNextIsWithinAWeekFromToday() throws {
    for due in ["2026-03-12", "2026-03-13"] {
      try bench.send("todo.add", ["text": due.json, "due": due.json])
    }
    try bench.type("rest", "today")
    let next = try review(from: "2026-02-01", to: "2026-02-07").next
    #expect(try next.fast?.start == Bench.instant("2026-03-08 19:00"))
    #expect(next.rest.map(\.days.phrase) == ["Thu 5 Mar 2026"])
    #expect(next.due.map(\.text) == ["2026-03-12"])
  }

  @Test func aRangeOfCenturiesIsRefused() throws {
    let refusal = #expect(throws: Refusal.self) { try review(from: "0001-01-01") }
    #expect(refusal?.code == .tooLarge)
  }
}
