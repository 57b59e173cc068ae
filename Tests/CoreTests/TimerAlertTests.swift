import Testing

@testable import Core

/// Alerts, reminders and their buttons. It is Monday, 07:00.
struct TimerAlertTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 07:00")
  }

  @Test func movingTheStartMovesTheAlert() throws {
    try bench.send("start", ["at": bench.typed("20:00")])
    try bench.send("adjust", ["start": bench.typed("21:00")])
    let before = try bench.advance(to: "2026-03-02 12:59")
    #expect(before == [])
    let atGoal = try bench.advance(to: "2026-03-02 13:00")
    #expect(atGoal == ["goalReached"])
    #expect(bench.state.notices.count == 1)
    #expect(bench.state.fast.phase == .running)
  }

  @Test func aReminderComesBeforeTheGoal() throws {
    try bench.configure("[reminders]\nbefore_goal=1h")
    try bench.send("start", ["goal": "18h"])
    let anHourBefore = try bench.advance(to: "2026-03-03 00:00")
    #expect(anHourBefore == ["goalNear"])
    let atGoal = try bench.advance(to: "2026-03-03 01:00")
    #expect(atGoal == ["goalReached"])
  }

  @Test func finishingDropsTheNoticesThatWait() throws {
    try bench.configure("[reminders]\nbefore_goal=1h")
    try bench.send("start", ["goal": "18h"])
    try bench.advance(to: "2026-03-03 00:00")
    try bench.advance(to: "2026-03-03 01:00")
    try bench.send("finish")
    #expect(bench.state.notices.isEmpty)
  }

  @Test func theEatingWindowIsWhatTheGoalLeavesOfADay() throws {
    try bench.configure("[reminders]\nwindow=yes")
    try bench.send("start", ["goal": "18h"])
    try bench.advance(to: "2026-03-03 01:00")
    try bench.send("finish")
    let before = try bench.advance(to: "2026-03-03 06:59")
    #expect(before == [])
    let atItsEnd = try bench.advance(to: "2026-03-03 07:00")
    #expect(atItsEnd == ["windowClosed"])
  }

  @Test func anUnansweredAlertFollowsACorrectionAndItsUndo() throws {
    try bench.send("start", ["goal": "2h"])
    try bench.advance(to: "2026-03-02 09:00")

    try bench.send("adjust", ["goal": "1h"])
    #expect(bench.state.notices.map { $0.body.prefix(3) } == ["1h,"])
    try bench.undo()
    #expect(bench.state.notices.map { $0.body.prefix(3) } == ["2h,"])
  }

  @Test func aCorrectionDoesNotBringBackAnAlertThatWasAnswered() throws {
    try snoozeAtTenPastEight()
    try bench.send("adjust", ["goal": "30m"])
    #expect(bench.state.notices.isEmpty)
  }

  @Test(arguments: ["never", "0", "0s", "off"])
  func zeroMeansNoTimeout(text: String) throws {
    try bench.configure("[notifications]\ntimeout = 5s")
    try bench.configure("[notifications]\ntimeout = \(text)")
    #expect(bench.state.preferences.notices.timeout == .never)
  }

  @Test func afterOneMoreHourTheGoalStaysMet() throws {
    try bench.send("start", ["goal": "16h"])
    try bench.advance(to: "2026-03-02 23:01")
    try bench.press("One more hour")

    try bench.send("finish")

    let fast = try #require(bench.state.lastFast)
    #expect(fast.goal == 16 * Length.hour)
    #expect(fast.meetsGoal)
  }

  @Test func oneMoreHourBringsTheAlertBackWithoutItsEvent() throws {
    try snoozeAtTenPastEight()
    try bench.advance(to: "2026-03-02 09:09")
    #expect(bench.state.notices.isEmpty)

    let events = try bench.advance(to: "2026-03-02 09:10")

    #expect(events == [])
    #expect(bench.state.notices.map(\.summary) == ["Fasting goal reached"])
  }

  @Test(arguments: [
    [Command("finish")],
    [Command("reset"), Command("start", ["goal": "5h"])],
    [Command("adjust", ["goal": "5h"])],
  ])
  func aSnoozeEndsWithWhatItWasAbout(commands: [Command]) throws {
    try snoozeAtTenPastEight()
    try bench.send(batch: commands)

    try bench.advance(to: "2026-03-02 08:59")

    #expect(bench.state.records(Snooze.self).isEmpty)
  }

  @Test func undoingALongerGoalBringsTheAlertForward() throws {
    try bench.send("start", ["goal": "1h"])
    try bench.send("adjust", ["goal": "2h"])
    try bench.undo()
    let events = try bench.advance(to: "2026-03-02 08:30")
    #expect(events == ["goalReached"])
  }

  @Test func undoingAFinishLetsTheFastRunOn() throws {
    try bench.send("start", ["goal": "1h"])
    try bench.advance(to: "2026-03-02 08:30")
    try bench.send("finish")
    try bench.undo()
    #expect(bench.state.fast.phase == .running)
    #expect(bench.state.history.isEmpty)
    let events = try bench.advance(to: "2026-03-02 08:31")
    #expect(events == [])
  }

  @Test func aTimerRestoredFromBeforeItsAlertDoesNotAlertAgain() throws {
    try bench.send("start", ["goal": "1h"])
    try bench.send("adjust", ["goal": "2h"])
    let lengthening = bench.step
    try bench.undo(lengthening)
    try bench.advance(to: "2026-03-02 08:30")

    try bench.undo(lengthening)
    #expect(bench.state.fast.goalReached)
    let events = try bench.advance(to: "2026-03-02 08:31")
    #expect(events == [])
  }

  private func snoozeAtTenPastEight() throws {
    try bench.send("start", ["goal": "1h"])
    try bench.advance(to: "2026-03-02 08:10")
    try bench.press("One more hour")
  }
}
