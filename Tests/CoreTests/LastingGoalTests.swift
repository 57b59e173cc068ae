import Testing

@testable import Core

/// The goal that a fast starts with, as against the goal of one run.
struct LastingGoalTests {
  let bench: Bench
  private var hours: Int { bench.state.fast.goal / Length.hour }

  init() throws {
    bench = try Bench()
  }

  @Test(arguments: [(true, 36), (false, 16)])
  func aGoalLastsUnlessItIsNotToBeKept(keep: Bool, nextHours: Int) throws {
    try bench.send("start", ["goal": "36h", "keep": keep.json])
    #expect(hours == 36)
    try bench.send("finish")
    try bench.send("start")
    #expect(hours == nextHours)
  }

  @Test func aRunningFastFollowsTheLastingGoal() throws {
    try bench.send("start")
    try bench.send("goal.set", ["goal": "18h"])
    #expect(hours == 18)
    #expect(bench.events == ["goal.set", "adjust"])
  }

  @Test func aFastWithItsOwnGoalKeepsIt() throws {
    try bench.send("start", ["goal": "36h", "keep": false])
    try bench.send("goal.set", ["goal": "18h"])
    #expect(hours == 36)
    #expect(try bench.query("goal")["goal"] == 64800)
  }

  @Test func aFinishedFastKeepsItsRecord() throws {
    try bench.send("start", ["at": bench.typed("17h ago")])
    try bench.send("finish")
    try bench.send("goal.set", ["goal": "18h"])
    #expect(bench.state.history.map(\.goal) == [57600])
    try bench.send("start")
    #expect(hours == 18)
  }

  @Test func anAddedFastDoesNotTakeAnotherRunsGoal() throws {
    try bench.send("start", ["goal": "36h", "keep": false])
    let times = try (start: bench.typed("friday 20:00"), end: bench.typed("saturday 12:00"))
    #expect(
      try bench.send("history.add", ["start": times.start, "end": times.end])["goal"] == 57600)
  }

  @Test func undoTakesTheLastingGoalBack() throws {
    try bench.send("goal.set", ["goal": "18h"])
    try bench.undo()
    #expect(try bench.query("goal")["goal"] == 57600)
  }

  @Test func theAnswerHasTheWeekdaysWithTheirOwnGoal() throws {
    try bench.configure("[fast]\nsunday = 20h")
    #expect(try bench.query("goal")["weekdays"] == ["sunday": 72000])
  }
}
