import Testing

@testable import Core

struct TimerTests {
  @Test func aForgottenStartAndStopAreCorrected() throws {
    let bench = try Bench(at: "2026-03-02 07:00")
    try bench.send("start", ["at": bench.typed("20:00")])
    #expect(try bench.query("status")["elapsed"] == (11 * 3600).json)
    try bench.advance(to: "2026-03-02 15:00")
    try bench.send("stop", ["at": bench.typed("12:00")])
    #expect(bench.state.lastFast?.length == 16 * 3600 && bench.state.outcome.cause == "finish")
  }

  @Test func movingTheStartMovesTheAlert() throws {
    let bench = try Bench()
    try bench.send("start", ["at": bench.typed("20:00")])
    try bench.send("adjust", ["start": bench.typed("21:00")])
    #expect(try bench.advance(to: "2026-03-02 12:59") == [])
    #expect(try bench.advance(to: "2026-03-02 13:00") == ["goalReached"])
    #expect(bench.state.notices.count == 1 && bench.state.fast.phase == .running)
  }

  @Test func theNightTheClocksGoBackIsLongerAndItsEndsAreIndependent() throws {
    let bench = try Bench(at: "2026-10-26 07:00")
    let added = try bench.send(
      "history.add",
      ["start": bench.typed("2026-10-24 20:00"), "end": bench.typed("2026-10-25 12:00")])
    #expect(
      bench.state.lastFast?.length == 17 * 3600 && added["startOffset"] == 7200
        && added["endOffset"] == 3600)
    bench.zone = .utc
    let updated = try bench.send(
      "history.update", ["id": "last", "start": added["start"], "end": "2026-10-25T13:00:00+01:00"])
    #expect(updated == added.with("end", "2026-10-25T12:00:00Z"))
  }

  @Test func aLongGoalCountsPastADay() throws {
    let bench = try Bench()
    try bench.send("start", ["goal": "36h", "at": bench.typed("25h ago")])
    let status = try TimerStatus(json: bench.query("status"))
    #expect(
      try status.fill("{elapsed} {remaining} {percent}", bench.state.wording) == "25:00 11:00 69")
  }

  @Test func aClockThatStepsBackGivesNoNegativeTime() throws {
    let bench = try Bench()
    try bench.send("start")
    try bench.advance(to: "2026-03-02 06:00")
    #expect(try bench.query("status")["elapsed"] == 0)
    try bench.send("finish")
    #expect(bench.state.lastFast?.length == 0)
    #expect(try bench.send("start")["phase"] == "running")
  }

  @Test func refusalsNameTheirCause() throws {
    let bench = try Bench()
    try bench.send(
      "history.add",
      ["start": bench.typed("2026-02-28 20:00"), "end": bench.typed("2026-03-01 12:00")])
    #expect(bench.refusal("finish")?.code == .notRunning)
    #expect(
      bench.refusal("start", ["at": "2030-01-01T00:00:00Z"])?.message.contains("future") == true)
    #expect(
      try bench.refusal("start", ["at": bench.typed("yesterday 11:00")])?.message.contains("#1")
        == true)
    #expect(
      try bench.refusal("history.update", ["id": 1, "end": bench.typed("2026-02-28 19:00")])?
        .message.contains(
          "before the start") == true)
    #expect(bench.refusal("start", ["timer": "fats"])?.message.contains("\"fast\"") == true)
    #expect(bench.refusal("strat")?.message.contains("\"start\"") == true)
    #expect(bench.refusal("start", ["gaol": 1])?.message.contains("\"goal\"") == true)
    for own in ["goalReached", "setSharingStatus", "timer.reopen"] {
      #expect(bench.refusal(own)?.code == .unknownAction)
    }
    try bench.send("start", ["at": bench.typed("yesterday 12:00")])
    #expect(
      bench.refusal("start")?.code == .alreadyRunning
        && bench.refusal("pause")?.code == .invalidArgument)
    #expect(
      try bench.refusal("history.add", ["start": bench.typed("1:00"), "end": bench.typed("2:00")])?
        .code == .overlap)
  }

  @Test func anOverlapThatWasImportedDoesNotBlockOtherEdits() throws {
    let bench = try Bench()
    try bench.importing(
      "start,end\n2026-01-01 20:00,2026-01-02 12:00\n2026-01-02 11:00,2026-01-03 03:00")
    #expect(
      try bench.send("history.update", ["id": 2, "end": bench.typed("2026-01-03 04:00")])["number"]
        == 2)
  }

  @Test func aFinishedTimerAndItsRecordAreOne() throws {
    let bench = try Bench()
    try bench.send("start", ["at": bench.typed("20:00")])
    try bench.send("toggle")
    try bench.send("adjust", ["goal": "10h"])
    #expect(bench.state.lastFast?.goal == 36000 && bench.state.fast.goalReached)
    try bench.send("history.update", ["id": 1, "start": bench.typed("22:00")])
    #expect(bench.state.fast.start == bench.state.lastFast?.start && !bench.state.fast.goalReached)
    try bench.send("history.remove", ["id": "last"])
    #expect(bench.state.fast.phase == .idle && bench.state.fast.goal == 36000)
  }

  @Test func saveKeepsAndResetDiscards() throws {
    let bench = try Bench()
    for ending in ["reset", "save"] {
      try bench.send("start")
      try bench.send(ending)
    }
    #expect(
      bench.state.outcome.events.map(\.name) == ["finish", "save"] && bench.state.history.count == 1
    )
    #expect(try bench.advance(to: "2026-03-09 07:00") == [])
    try bench.send("reset")
    #expect(bench.state.rev == 4)
  }

  @Test func anotherTimerPausesAndFinishesByItself() throws {
    let bench = try Bench()
    try bench.send("start", ["timer": "tea", "goal": "4m"])
    try bench.advance(to: "2026-03-02 07:01")
    try bench.send("pause", ["timer": "tea"])
    #expect(try bench.advance(to: "2026-03-02 07:11") == [])
    try bench.send("resume", ["timer": "tea"])
    #expect(try bench.advance(to: "2026-03-02 09:00") == ["goalReached", "finish"])
    #expect(
      try bench.state.timers["tea"]?.end == Bench.instant("2026-03-02 07:14")
        && bench.state.history.map(\.length) == [240])
    #expect(try bench.query("stats")["count"] == 0)
  }

  @Test func onlyATimerThatIsSetToSkipsSuspend() throws {
    let bench = try Bench()
    try bench.send("start")
    try bench.send("start", ["timer": "work", "goal": "25m", "countSuspend": false])
    bench.now = bench.now + 3660
    try bench.send("wake", ["seconds": 3600], from: .daemon)
    #expect(bench.state.timers.map { $0.elapsed(at: bench.now) } == [3660, 60])
  }

  @Test func remindersAndWeekdayGoalsComeFromTheConfiguration() throws {
    let bench = try Bench(
      config: "[fast]\ngoal=14h\nmonday=18h\n[reminders]\nbefore_goal=1h\nwindow=yes")
    #expect(bench.state.fast.goal == 14 * 3600)
    #expect(try bench.send("start")["goal"] == (18 * 3600).json)
    #expect(try bench.advance(to: "2026-03-03 00:00") == ["goalNear"])
    #expect(try bench.advance(to: "2026-03-03 01:00") == ["goalReached"])
    try bench.send("finish")
    #expect(bench.state.notices.isEmpty)
    #expect(try bench.advance(to: "2026-03-03 07:00") == ["windowClosed"])
    #expect(try bench.send("start")["goal"] == (14 * 3600).json)
  }

  @Test func undoingAFinishRepeatsNoAlert() throws {
    let bench = try Bench()
    try bench.send("start")
    try bench.send("adjust", ["goal": "1h"])
    try bench.send("adjust", ["goal": "2h"])
    let longer = bench.step
    try bench.reduce(.revert(name: "undo", longer))
    #expect(try bench.advance(to: "2026-03-02 08:30") == ["goalReached"])
    try bench.send("finish")
    try bench.reduce(.revert(name: "undo", bench.step))
    #expect(bench.state.fast.phase == .running && bench.state.history.isEmpty)
    try bench.reduce(.revert(name: "undo", longer))
    #expect(try bench.advance(to: "2026-03-02 08:31") == [] && bench.state.fast.goalReached)
  }
}
