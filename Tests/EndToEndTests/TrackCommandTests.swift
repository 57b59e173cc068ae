import Core
import Harness
import Testing

/// The stopwatch, in `ctl` and in the bars.
struct TrackCommandTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.ctl("todo", "add", "Write the report", "+acme")
  }

  @Test func aTodoIsStartedAndShowsItsTime() throws {
    try sandbox.shell("ctl todo 1 start 20m ago; ctl track edit --start '25m ago'")
    #expect(try sandbox.ctl("todo", "1").output.contains("Time spent 25m"))
    #expect(
      try sandbox.ctl("todo", "1", "done").output.contains("The stopwatch has stopped at 25m"))
    #expect(try sandbox.ctl("todo", "1", "stop", status: 1).errors.contains("not on to-do #1"))
  }

  @Test(arguments: [
    "list acme", "list :week", "delete the files", "tag call", "annotate hello", "today",
  ])
  func aGuessAtACommandStartsNoRun(words: String) throws {
    try sandbox.run(["ctl", "track"] + words.words, status: 2)
    #expect(try sandbox.rev == 1)
  }

  @Test func theListTakesARangeAndTags() throws {
    try sandbox.shell("ctl track 2025-03-03 9:00-10:30 1; ctl track 2025-03-03 11:00-12:00 Mail")
    #expect(
      try sandbox.ctl("track", "list", "2025", "+acme").lines == [
        "#  When         Time  Mon 3 Mar 2025", "1  09:00–10:30  1:30  Write the report +acme",
      ])
  }

  @Test func aPomodoroTakesATodosNumber() throws {
    #expect(try sandbox.ctl("pomodoro", "1").output.contains(#""Write the report": 25m"#))
    #expect(try sandbox.ctl("pomodoro", "50", status: 1).errors.contains("pomodoro.work 50m"))
  }

  @Test(arguments: ["track", "active", "--timer=track"])
  func aBarFollowsTheStopwatch(topic: String) throws {
    let bar = try sandbox.spawn(["ctl", "bar", topic, "--for", "waybar"])
    try sandbox.ctl("track", "42m ago", "R&D")
    try eventually(equals: ["0:42 · R&amp;D", "tracking"]) {
      try bar.jsonLines.last.map { [$0["text"], $0["class"]] }
    }
  }

  @Test func aBarsLabelIsTheStopwatchsAndNeverAFastsNote() throws {
    let label = "ctl bar active --once --template '<{label}>'"
    // A running fast has a note after its finish has been taken back.
    try sandbox.ctl("start", "2h ago")
    let fast = try sandbox.ctl("export").json["timers"]["fast"].with("note", "Private")
    try sandbox.ctl("cancel")
    let export: JSON = ["vigil": 1, "timers": ["fast": fast]]
    try sandbox.ctl("import", "-", input: export.description)
    #expect(try sandbox.records("/timers").map { $0["note"] } == ["Private"])
    #expect(try sandbox.shell(label).lines == ["<>"])

    try sandbox.ctl("track", "Mail")
    #expect(try sandbox.shell(label).lines == ["<Mail>"])
  }

  @Test func everyViewOfTimersTakesOneWithNoGoal() throws {
    try sandbox.ctl("track", "42m ago", "Mail")
    for command in ["", "status", "status track", "track", "review last 2 days", "track list"] {
      #expect(try sandbox.shell("ctl \(command)").output.contains("Mail"), "ctl \(command)")
    }
    #expect(try sandbox.ctl("timer").lines.last?.words == ["track", "running", "0:42", "-"])
  }

  @Test func aShutdownWithTheStopwatchRunningAsksWhatToKeep() throws {
    try sandbox.ctl("track", "10h ago", "Mail")
    try sandbox.daemon.stop()
    // The note is made to be from another boot, nine hours ago.
    try sandbox.shell(
      """
      note=$(find .local/share/vigil -name '*shutdown*')
      jq --arg at \(JSON.secondsAgo(9 * Length.hour)) '.boot = "earlier" | .at = $at' "$note" > note
      mv note "$note"
      """)
    try sandbox.start()

    #expect(try sandbox.ctl("track", "Call").errors.contains("asleep or off for 9h"))
    #expect(
      try sandbox.ctl("timesheet").errors.contains(#""ctl track keep before" ends the run there"#))
    #expect(try sandbox.ctl("track", "keep", "before").output.contains("up to the sleep: 1h,"))
    #expect(try sandbox.ctl("timesheet").errors == "")
  }

  @Test func theTimesheetAndTheReviewShowTheSameMinutes() throws {
    try sandbox.ctl("track", "add", "2025-03-03T09:00:00", "2025-03-03T10:18:54", "Report")
    #expect(try sandbox.ctl("timesheet", "2025-W10").output.contains("1:18"))
    #expect(try sandbox.ctl("review", "2025-W10").output.contains("1h18m"))
  }
}
