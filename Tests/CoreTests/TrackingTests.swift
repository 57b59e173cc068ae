import Testing

@testable import Core

extension Bench {
  /// Each tracked run in the history, as in `09:00-10:00 "Mail" +work`.
  var trackedRuns: [String] {
    state.runs(of: GoalTimer.track, endedOn: .all).map { run in
      "\(run.localStart.hoursAndMinutes)-\(run.localEnd.hoursAndMinutes) \(run.activity.title)"
    }
  }

  /// Moves the clock to a time on Monday, 2 March, and types words for the stopwatch.
  @discardableResult
  func track(_ words: String, at time: String) throws -> String {
    try advance(to: "2026-03-02 " + time)
    return try type("track", words)
  }
}

struct TrackingTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 09:00")
    try bench.type("todo", "Write the report +acme")
  }

  @Test func aStartEndsTheRunBefore() throws {
    try bench.track("Mail +Acme", at: "09:00")
    #expect(
      try bench.track("Call", at: "09:45")
        == #"Stopped "Mail" +acme: 45m, today 09:00 to today 09:45 (#1). Tracking "Call" since today 09:45."#
    )
    #expect(bench.events == ["finish", "start"])
    #expect(bench.state.history.first?.goal == nil)
    #expect(try bench.advance(to: "2026-03-09 09:00") == [])
  }

  @Test func oneUndoTakesBackASwitch() throws {
    try bench.track("Mail", at: "09:00")
    let before = bench.state.stopwatch
    try bench.track("Call", at: "09:45")
    try bench.undo()
    #expect(bench.state.stopwatch == before)
    #expect(bench.trackedRuns == [])
  }

  @Test func theSameStartAgainChangesNothing() throws {
    try bench.track("1", at: "09:00")
    #expect(try bench.track("1", at: "09:10").hasPrefix("Nothing changed."))
  }

  @Test(arguments: [
    ("9:15 Standup +team", #"09:15-11:00 "Standup" +team"#),
    ("20m ago Call", #"10:40-11:00 "Call""#),
    ("since 9:15 monday meeting", #"09:15-11:00 "monday meeting""#),
    ("Plan 9:00-10:00", #"11:00-11:00 "Plan 9:00-10:00""#),
    ("noon walk", #"11:00-11:00 "noon walk""#),
    ("5m break", #"11:00-11:00 "5m break""#),
    ("Add tests", #"11:00-11:00 "Add tests""#),
    ("start stop the leak", #"11:00-11:00 "stop the leak""#),
    ("+acme", "11:00-11:00 +acme"),
    ("1 +urgent", #"11:00-11:00 "Write the report" +acme +urgent"#),
  ])
  func theWordsOfAStart(words: String, run: String) throws {
    try bench.track(words, at: "11:00")
    try bench.track("stop", at: "11:00")
    #expect(bench.trackedRuns == [run])
  }

  @Test(arguments: [
    "add 9:00 10:30 monday meeting", "add from 9 am to 10:30 am monday meeting",
    "add today 9:00 +1h30m monday meeting", "9:00 - 10:30 monday meeting",
    "9:00-10:30 monday meeting", "add today 9:00-10:30 monday meeting",
    "9:00 for 90min monday meeting",
    "add 2026-03-02 09:00 2026-03-02 10:30 monday meeting",
    "add 2026-03-02T09:00:00+01:00 30m ago monday meeting",
  ])
  func theWordsOfAPastRun(words: String) throws {
    try bench.track(words, at: "11:00")
    #expect(bench.trackedRuns == [#"09:00-10:30 "monday meeting""#])
    #expect(bench.state.stopwatch == nil)
  }

  @Test(arguments: [
    ("add tests", "takes a start and an end"), ("stop the leak", "takes only a time"),
    ("edit the video", "takes the number of a run"), ("stpo", "may be a slip"),
    ("11:30 meeting", "would start the run yesterday 11:30"), ("8:00 Call", "before the start of"),
    ("add sunday 9:00 5:00 Work", "20h, into the next day"),
    ("label 16:30", "would become the label"),
    ("continue", "still on"), ("keep awake", "no open question"), ("7", "no to-do #7"),
  ])
  func unclearWordsAreRefused(words: String, reason: String) throws {
    try bench.track("Mail", at: "09:00")
    let refusal = try #require(throws: Refusal.self) { try bench.track(words, at: "11:00") }
    #expect(refusal.message.contains(reason))
  }

  @Test func aBackdatedStartEndsTheRunBeforeThere() throws {
    try bench.track("Mail", at: "09:00")
    try bench.track("9:30 Call", at: "10:00")
    try bench.track("stop 9:50", at: "10:05")
    #expect(bench.trackedRuns == [#"09:00-09:30 "Mail""#, #"09:30-09:50 "Call""#])
  }

  @Test func aRunIsCorrectedWhileItGoesOnAndAfterwards() throws {
    try bench.track("1", at: "09:00")
    try bench.track("label Mail +home -acme", at: "09:10")
    #expect(bench.state.stopwatch?.todo == nil)
    try bench.type("adjust", "track 8:30")
    try bench.track("stop", at: "10:00")
    #expect(bench.trackedRuns == [#"08:30-10:00 "Mail" +home"#])

    try bench.track("edit 1 1", at: "10:05")
    #expect(bench.trackedRuns == [#"08:30-10:00 "Write the report" +acme"#])
    #expect(try bench.query("todo", ["id": 1])["secondsSpent"] == 5400)
  }

  @Test func continueTakesUpTheLatestRun() throws {
    try bench.track("1", at: "09:00")
    let activity = bench.state.stopwatch?.activity
    try bench.track("stop", at: "10:00")
    try bench.track("continue", at: "11:00")
    #expect(bench.state.stopwatch?.activity == activity)
  }

  @Test func completingTheTodoStopsItAndUndoGoesOn() throws {
    try bench.track("1", at: "09:00")
    try bench.advance(to: "2026-03-02 09:40")
    try bench.send("todo.update", ["id": 1, "completed": true])
    let completion = bench.step
    #expect(bench.trackedRuns == [#"09:00-09:40 "Write the report" +acme"#])
    #expect(try bench.refusal("track.start", ["todo": 1]).message.contains("is done already"))

    try bench.undo(completion)
    #expect(bench.state.stopwatch?.note == "Write the report")
  }

  @Test func aPomodoroWorksOnATodoUntilThatIsDone() throws {
    try bench.track("Mail", at: "09:00")
    try bench.advance(to: "2026-03-02 09:10")
    try bench.send("pomodoro.start", ["todo": 1])
    #expect(bench.trackedRuns == [#"09:00-09:10 "Mail""#])
    try bench.advance(to: "2026-03-02 09:45")
    try bench.send("pomodoro.start")
    try bench.advance(to: "2026-03-02 09:55")
    #expect(try bench.query("todo", ["id": 1])["secondsSpent"] == (35 * 60).json)

    try bench.send("todo.update", ["id": 1, "completed": true])
    try bench.advance(to: "2026-03-02 10:20")
    #expect(try bench.send("pomodoro.start")["label"] == .null)
  }

  @Test func aRenamedTagReachesEveryRun() throws {
    try bench.track("Mail +acme.mail", at: "09:00")
    try bench.track("Call +acme", at: "10:00")
    try bench.send("tag.rename", ["name": "acme", "to": "client"])
    try bench.track("stop", at: "11:00")
    #expect(
      bench.trackedRuns == [#"09:00-10:00 "Mail" +client.mail"#, #"10:00-11:00 "Call" +client"#])
  }

  @Test func aTimerOfThatNameWithAGoalWorksAsBefore() throws {
    try bench.send("start", ["timer": "track", "goal": "20m"])
    #expect(try bench.advance(to: "2026-03-02 09:20") == ["goalReached", "finish"])
    try bench.track("Mail", at: "10:00")
    try bench.track("stop", at: "11:00")
    #expect(try bench.send("start", ["timer": "track"])["goal"] == 1200)
  }

  @Test(arguments: ["pause", "share", "adjust"])
  func whatNeedsAGoalIsRefused(action: String) throws {
    try bench.track("Mail", at: "09:00")
    let goal: JSON? = action == "adjust" ? "1h" : nil
    let refusal = try bench.refusal(action, ["timer": "track", "goal": goal])
    #expect(refusal.message.hasPrefix("The stopwatch"))
  }

  @Test func anExportKeepsTheRunsAndTheStopwatch() throws {
    try bench.track("Mail +home", at: "09:00")
    try bench.track("1", at: "10:00")
    let other = try Bench(at: "2026-03-02 11:00")
    try other.importing(bench.exportText)
    #expect(other.state == bench.state)
  }
}
