import Testing

@testable import Core

/// The life of a timer. It is Monday, 07:00.
struct TimerTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 07:00")
  }

  @Test func aForgottenStartIsGivenAfterwards() throws {
    try bench.send("start", ["at": bench.typed("20:00")])
    let status = try bench.query("status")
    #expect(status["elapsed"].int == 11 * Length.hour)
  }

  @Test func aForgottenStopIsGivenAfterwards() throws {
    try bench.send("start", ["at": bench.typed("20:00")])
    try bench.advance(to: "2026-03-02 15:00")
    try bench.send("stop", ["at": bench.typed("12:00")])
    #expect(bench.state.lastFast?.length == 16 * Length.hour)
    #expect(bench.outcome.cause.rawValue == "finish")
  }

  @Test func aLongGoalCountsPastADay() throws {
    try bench.send("start", ["goal": "36h", "at": bench.typed("25h ago")])
    let status = try TimerStatus(json: bench.query("status"))
    let text = try status.fill("{elapsed} {remaining} {percent}", bench.wording)
    #expect(text == "25:00 11:00 69")
  }

  @Test func aClockThatStepsBackGivesNoNegativeTime() throws {
    try bench.send("start")
    try bench.advance(to: "2026-03-02 06:00")
    let status = try bench.query("status")
    #expect(status["elapsed"] == 0)
  }

  @Test func afterTheClockStepsBackAFastCanFinishAndTheNextCanStart() throws {
    try bench.send("start")
    try bench.advance(to: "2026-03-02 06:00")
    try bench.send("finish")
    #expect(bench.state.lastFast?.length == 0)
    let next = try bench.send("start")
    #expect(next["phase"] == "running")
  }

  @Test func saveKeepsTheRun() throws {
    try bench.send("start")
    try bench.send("save")
    #expect(bench.events == ["finish", "save"])
    #expect(bench.state.history.count == 1)
    #expect(bench.state.nextAlarm(in: bench.zone) == nil)
  }

  @Test func resetDiscardsTheRun() throws {
    try bench.send("start")
    try bench.send("reset")
    #expect(bench.state.history.isEmpty)
    #expect(bench.state.nextAlarm(in: bench.zone) == nil)
  }

  @Test func resettingAnIdleTimerIsNoRevision() throws {
    try bench.send("reset")
    #expect(bench.state.rev == 0)
  }

  @Test func anotherTimerPausesAndFinishesByItself() throws {
    try bench.send("start", ["timer": "tea", "goal": "4m"])
    try bench.advance(to: "2026-03-02 07:01")
    try bench.send("pause", ["timer": "tea"])
    let whilePaused = try bench.advance(to: "2026-03-02 07:11")
    #expect(whilePaused == [])

    try bench.send("resume", ["timer": "tea"])
    let afterwards = try bench.advance(to: "2026-03-02 09:00")
    let goalTime = try Bench.instant("2026-03-02 07:14")
    #expect(afterwards == ["goalReached", "finish"])
    #expect(bench.state.timers["tea"]?.end == goalTime)
    #expect(bench.state.history.map(\.length) == [4 * Length.minute])
  }

  @Test func anotherTimersRunIsNoFast() throws {
    try bench.send("start", ["timer": "tea", "goal": "4m"])
    try bench.advance(to: "2026-03-02 09:00")
    let stats = try bench.query("stats")
    #expect(bench.state.history.count == 1)
    #expect(stats["count"] == 0)
  }

  @Test func onlyATimerThatIsSetToSkipsSuspend() throws {
    try bench.send("start")
    try bench.send("start", ["timer": "work", "goal": "25m", "countSuspend": false])
    bench.now = bench.now + 61 * Length.minute
    try bench.send(own: ResumeFromSuspend(secondsAsleep: Length.hour))
    #expect(bench.state.fast.elapsed(at: bench.now) == 61 * Length.minute)
    #expect(bench.state.timers["work"]?.elapsed(at: bench.now) == Length.minute)
  }

  @Test func aWeekdaysGoalIsForThatDayOnly() throws {
    try bench.configure("[fast]\ngoal=14h\nmonday=18h")
    #expect(bench.state.fast.goal == 14 * Length.hour)
    try bench.send("start")
    #expect(bench.state.fast.goal == 18 * Length.hour)
    try bench.advance(to: "2026-03-03 07:00")
    try bench.send("finish")
    try bench.send("start")
    #expect(bench.state.fast.goal == 14 * Length.hour)
  }

  @Test func anIdleTimerCannotFinish() throws {
    let refusal = try bench.refusal("finish")
    #expect(refusal.code == .notRunning)
  }

  @Test func aRunningTimerCannotStart() throws {
    try bench.send("start")
    let refusal = try bench.refusal("start")
    #expect(refusal.code == .alreadyRunning)
  }

  @Test func theFastCannotBePaused() throws {
    try bench.send("start")
    let refusal = try bench.refusal("pause")
    #expect(refusal.code == .invalidArgument)
  }

  @Test func aStartInTheFutureIsRefused() throws {
    let refusal = try bench.refusal("start", ["at": "2030-01-01T00:00:00Z"])
    #expect(refusal.message == "The start, Tue 1 Jan 2030 01:00, is in the future.")
  }

  @Test func aMistypedTimerGetsTheNearestName() throws {
    let refusal = try bench.refusal("start", ["timer": "fats"])
    #expect(refusal.message.hasSuffix("The nearest is \"fast\"."))
  }

  @Test func aMistypedActionGetsTheNearestName() throws {
    let refusal = try bench.refusal("strat")
    #expect(refusal.message.hasSuffix("The nearest is \"start\"."))
  }

  @Test func aMistypedArgumentGetsTheNearestName() throws {
    let refusal = try bench.refusal("start", ["gaol": 1])
    #expect(refusal.message.hasSuffix("The nearest is \"goal\"."))
  }

  @Test(arguments: ["goalReached", "setSharingStatus", "timer.reopen"])
  func aClientCannotSendTheDaemonsOwnAction(name: String) throws {
    let refusal = try bench.refusal(name)
    #expect(refusal.code == .unknownAction)
  }
}
