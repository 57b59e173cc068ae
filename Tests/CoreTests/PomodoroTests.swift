import Testing

@testable import Core

/// A cycle that starts at 09:00 with the label "Report", and has two rounds before its long break.
struct PomodoroTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 09:00", config: "[pomodoro]\nrounds = 2")
    try bench.send("pomodoro.start", ["label": "Report"])
  }

  @Test func aWholeCycle() throws {
    var seen = [standing]
    for time in ["09:25", "09:30", "start", "09:55", "10:10", "start"] {
      if time == "start" { try bench.send("pomodoro.start") } else { try advance(time) }
      seen.append(standing)
    }
    #expect(seen == ["work 1", "break 1", "ready 2", "work 2", "longBreak 2", "ready 1", "work 1"])
    let expected = [
      "pomodoro 25m Report", "pomodoro-break 5m", "pomodoro 25m Report", "pomodoro-break 15m",
    ]
    #expect(history == expected)
  }

  @Test func withAutoWorkFollowsTheBreak() throws {
    try bench.configure("[pomodoro]\nauto = yes")
    try advance("09:30")
    #expect(standing == "work 2")
    #expect(buttons == ["Pause", "Stop"])
  }

  @Test(arguments: ["0", "0m"])
  func aBreakOfZeroIsLeftOut(zero: String) throws {
    try bench.configure("[pomodoro]\nrounds = 2\nbreak = \(zero)")
    let status = try PomodoroStatus(json: bench.query("pomodoro"))
    #expect(status.sentence(bench.wording).hasSuffix("Then the next round."))

    try advance("09:25")
    #expect(standing == "ready 2")
    #expect(bench.state.notices.map(\.summary) == ["Round 1 of 2 is done"])
    try bench.send("pomodoro.start")
    try advance("09:50")
    #expect(standing == "longBreak 2")
    #expect(history == ["pomodoro 25m Report", "pomodoro 25m Report"])
  }

  @Test func withAutoAndNoBreaksRoundFollowsRound() throws {
    try bench.configure("[pomodoro]\nrounds = 2\nbreak = 0\nlong_break = 0\nauto = yes")
    try advance("09:25")
    #expect(standing == "work 2")
    try bench.send("pomodoro.skip")
    #expect(standing == "work 1")
    try bench.undo()
    #expect(standing == "work 2")
  }

  @Test(arguments: ["0", "0m"])
  func aRoundOfZeroIsRefusedWithTheRange(zero: String) {
    let problems = Configuration("[pomodoro]\nwork = \(zero)").problems
    #expect(problems == ["line 2: work: A duration is from 1 second to 366 days."])
  }

  @Test func withAutoNoRoundIsWorkedWhileNobodyIsThere() throws {
    try bench.configure("[pomodoro]\nauto = yes")
    try advance("10:30")
    #expect(standing == "ready 2")
    #expect(history == ["pomodoro 25m Report", "pomodoro-break 5m"])
  }

  @Test func timeAsleepIsNotWork() throws {
    bench.now = try Bench.instant("2026-03-02 10:10")
    try bench.send(own: ResumeFromSuspend(secondsAsleep: Length.hour))
    try advance("10:24")
    #expect(standing == "work 1")
    try advance("10:25")
    #expect(history == ["pomodoro 25m Report"])
  }

  @Test func timeAsleepIsABreak() throws {
    try advance("09:25")
    bench.now = try Bench.instant("2026-03-02 09:45")
    try bench.send(own: ResumeFromSuspend(secondsAsleep: 19 * Length.minute))
    try advance("09:45")
    #expect(standing == "ready 2")
  }

  @Test func aPauseIsNotWork() throws {
    try advance("09:10")
    try bench.send("pomodoro.pause")
    try advance("12:00")
    try bench.send("pomodoro.resume")
    #expect(try bench.state.timers["pomodoro"]?.goalAt == Bench.instant("2026-03-02 12:15"))
  }

  @Test func skippingRecordsTheWorkSoFar() throws {
    try advance("09:10")
    try bench.send("pomodoro.skip")
    #expect(standing == "break 1")
    try bench.send("pomodoro.skip")
    #expect(standing == "work 2")
    #expect(history.first == "pomodoro 10m Report")
  }

  @Test(arguments: [
    ("pomodoro.stop", ["pomodoro 10m Report"]), ("finish", ["pomodoro 10m Report"]), ("reset", []),
    ("timer.remove", []),
  ])
  func endingItsTimerInAnyWayEndsTheCycle(action: String, recorded: [String]) throws {
    try advance("09:10")
    try bench.send(action, ["timer": action == "pomodoro.stop" ? nil : "pomodoro"])
    #expect(standing == "none")
    #expect(history == recorded)
    #expect(bench.state.nextAlarm(in: bench.zone) == nil)
  }

  @Test func aNewLabelIsForTheNextRound() throws {
    try advance("09:26")
    try bench.send("pomodoro.start", ["label": "Mail"])
    try advance("09:51")
    #expect(history == ["pomodoro 25m Report", "pomodoro-break 1m", "pomodoro 25m Mail"])
  }

  @Test func theLabelOfARunningRoundCanBeChanged() throws {
    try bench.send("pomodoro.label", ["label": "Mail"])
    try advance("09:25")
    #expect(history == ["pomodoro 25m Mail"])
  }

  @Test(arguments: [("09:10", "work 1"), ("09:26", "break 1"), ("09:31", "ready 2")])
  func undoingALabelLeavesTheCycleGoing(time: String, expected: String) throws {
    try bench.send("pomodoro.label", ["label": "Mail"])
    let step = bench.step
    try advance(time)
    try bench.undo(step)
    #expect(standing == expected)
  }

  @Test func aSecondStartIsRefused() throws {
    #expect(try bench.refusal("pomodoro.start").code == .alreadyRunning)
  }

  @Test(arguments: ["pomodoro.pause", "pomodoro.resume", "pomodoro.skip", "pomodoro.stop"])
  func withNoCycleThereIsNothingToDo(action: String) throws {
    try bench.send("pomodoro.stop")
    #expect(try bench.refusal(action).code == .notRunning)
  }

  @Test func aCycleThatIsLeftLapses() throws {
    try advance("11:29")
    #expect(standing == "ready 2")
    try advance("11:30")
    #expect(standing == "none")
    #expect(bench.state.notices.isEmpty)
  }

  @Test func fewerRoundsInTheConfigurationBeginAnew() throws {
    try advance("09:30")
    try bench.configure("[pomodoro]\nrounds = 1")
    try bench.send("pomodoro.start")
    #expect(standing == "work 1")
  }

  @Test func aTimerOfThatNameWithNoCycleIsAnOrdinaryOne() throws {
    try bench.send("pomodoro.stop")
    try bench.send("start", ["timer": "pomodoro", "goal": "10m"])
    try advance("09:10")
    #expect(standing == "none")
    #expect(bench.state.notices.map(\.summary) == ["pomodoro: goal reached"])
  }

  // MARK: Notifications

  @Test func theEndOfARoundSaysWhatComesNext() throws {
    try advance("09:25")
    #expect(bench.state.notices.map(\.summary) == ["Round 1 of 2 is done"])
    let body = bench.state.notices.first?.body.lines.first
    #expect(body == "Break: 5m, until 09:30. Then round 2 of 2, \"Report\".")
  }

  @Test(arguments: [
    ("09:25", "Skip break", "work 2"), ("09:25", "Stop", "none"), ("09:30", "Start", "work 2"),
    ("09:30", "Stop", "none"),
  ])
  func aButtonGoesOn(time: String, button: String, expected: String) throws {
    try advance(time)
    try bench.press(button)
    #expect(standing == expected)
    #expect(bench.state.notices.isEmpty)
  }

  // MARK: Undo, export and import

  @Test(arguments: ["pomodoro.skip", "pomodoro.stop", "pomodoro.pause"])
  func undoTakesAnActionBack(action: String) throws {
    try advance("09:10")
    let before = bench.state
    try bench.send(action)
    try bench.undo()
    #expect(bench.state == before)
  }

  @Test func undoingTheStartAlsoEndsTheBreakThatFollowed() throws {
    let start = bench.step
    try advance("09:26")
    try bench.undo(start)
    #expect(standing == "none")
    #expect(bench.state.timers.filter(\.isActive).isEmpty)
  }

  @Test func undoingTheStartLeavesALaterRoundAlone() throws {
    let start = bench.step
    try bench.configure("[pomodoro]\nauto = yes")
    try advance("09:30")
    try bench.undo(start)
    #expect(standing == "work 2")
  }

  @Test func aCycleGoesOnAfterAnExportAndAnImport() throws {
    let other = try Bench(at: "2026-03-02 09:10")
    try other.importing(bench.exportText)
    try other.advance(to: "2026-03-02 09:25")
    #expect(other.state.pomodoro?.phase == .shortBreak)
  }

  @Test func theStateHasNoPartForACycleThatIsOver() throws {
    try bench.send("pomodoro.stop")
    #expect(bench.state.json.object?.keys.contains("pomodoro") == false)
  }

  // MARK: Totals

  @Test func totalsGoByDayAndLabel() throws {
    try advance("09:30")
    try bench.send("pomodoro.start", ["label": .some(.null)])
    try advance("09:40")
    try bench.send("pomodoro.stop")
    try bench.advance(to: "2026-03-03 09:00")
    try bench.send("pomodoro.start", ["label": "Report"])
    try bench.advance(to: "2026-03-03 09:25")

    let totals = try bench.query("timer.totals", ["timer": "pomodoro"])

    let days: [JSON] = [["2026-03-02", 2, 1, 2100], ["2026-03-03", 1, 1, 1500]]
    #expect(rows(totals["days"], about: "day") == days)
    let labels: [JSON] = [["Report", 2, 2, 3000], [.null, 1, 0, 600]]
    #expect(rows(totals["labels"], about: "label") == labels)
    #expect(totals["totalSeconds"] == 3600)
  }

  private func rows(_ list: JSON, about subject: String) -> [JSON]? {
    list.array?.map { row in [row[subject], row["count"], row["goalsMet"], row["totalSeconds"]] }
  }

  private var standing: String {
    bench.state.pomodoro.map { "\($0.phase.rawValue) \($0.round)" } ?? "none"
  }

  private var buttons: [String] { bench.state.notices.flatMap(\.buttons).map(\.label) }

  private var history: [String] {
    bench.state.history.ordered(by: Fast.byNumber).map { run in
      "\(run.timer) \(Length.text(run.length)) \(run.note ?? "")".trimmed
    }
  }

  private func advance(_ time: String) throws {
    try bench.advance(to: "2026-03-02 " + time)
  }
}
