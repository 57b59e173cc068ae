import Core
import Glibc
import Harness
import Testing

/// `ctl pomodoro`, and how a cycle shows in bars, notifications and statistics.
struct PomodoroCommandTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox(config: "[pomodoro]\nrounds = 2")
  }

  @Test func waitingForAPhaseHearsOfWorkAndBreaks() throws {
    let script = """
      ctl pomodoro >/dev/null
      ctl wait pomodoro.phase --json --timeout 30s >event &
      until [ -s event ]; do ctl pomodoro skip >/dev/null; done
      jq -r .phase event
      """
    let phase = try sandbox.shell(script).output.trimmed
    #expect(["work", "break", "longBreak"].contains(phase))
  }

  @Test func aBarHasAClassForEachPhase() throws {
    var seen: [String] = []
    for command in ["Write <it>", "pause", "skip", "skip", "skip", "stop"] {
      try sandbox.run(["ctl", "pomodoro"] + command.words)
      let module = try sandbox.ctl("bar", "active", "--once", "--for", "waybar").json
      let withoutTime = module["text"].string?.words.filter { !$0.contains(":") } ?? []
      seen.append("\(module["class"].string ?? ""): \(withoutTime.joined(separator: " "))")
    }
    let expected = [
      "work: work 1/2 · Write &lt;it&gt;", "paused: work 1/2 paused · Write &lt;it&gt;",
      "break: break 1/2", "work: work 2/2 · Write &lt;it&gt;", "long-break: long break 2/2",
      "idle: fast idle",
    ]
    #expect(seen == expected)
  }

  @Test func theActiveBarShowsWhatEndsSoonestAndElseTheFast() throws {
    var seen: [String] = []
    for command in ["start", "timer oven 1h", "pomodoro", "timer tea 4m", "pause tea"] {
      try sandbox.run(["ctl"] + command.words)
      seen += try sandbox.ctl("bar", "active", "--once", "--template", "{timer}{round}").lines
    }
    #expect(seen == ["fast", "oven", "pomodoro1", "tea", "pomodoro1"])
  }

  @Test func aCycleSurvivesACrash() throws {
    try sandbox.configure("[pomodoro]\nwork = 2s")
    try sandbox.ctl("pomodoro", "Report")

    try sandbox.restart(SIGKILL)

    try sandbox.waitFor("/pomodoro/phase", toBe: "break")
    #expect(try sandbox.records("/history").map { $0["note"] } == ["Report"])
  }

  @Test func itsNotificationsLeadThroughACycle() throws {
    let desktop = try Desktop(sandbox)
    try sandbox.configure("[pomodoro]\nwork = 1s")
    try sandbox.ctl("pomodoro")
    try sandbox.waitFor("/pomodoro/phase", toBe: "break")
    try sandbox.configure("[pomodoro]\nwork = 1h")

    try desktop.press("Skip break")

    try sandbox.waitFor("/pomodoro/round", toBe: 2)
    try eventually(equals: 0) { try desktop.onScreen }
    #expect(desktop.shown.map { $0.contains("Round 1 of 4 is done") } == [true])
  }

  @Test(arguments: [
    "50m", "stats", "cancel", "25m Report", "puase", "done", "stop please", "break",
  ])
  func aSlipIsNotTakenForALabel(typed: String) throws {
    try sandbox.run(["ctl", "pomodoro"] + typed.words, status: 2)
    #expect(try sandbox.rev == 0)
  }

  @Test(arguments: [
    ("start stop the leak", "stop the leak"), ("start 50m", "50m"), ("3 emails", "3 emails"),
  ])
  func otherWordsAreTheLabel(typed: String, label: String) throws {
    try sandbox.run(["ctl", "pomodoro"] + typed.words)
    #expect(try sandbox.get("/pomodoro/label") == label.json)
  }

  @Test(arguments: ["--timer piano", "--timer piano 2026-01"])
  func statisticsWorkForAnyTimer(typed: String) throws {
    for (day, note) in [("01", "Scales"), ("02", "Scales"), ("02", "Bach")] {
      let hour = note == "Bach" ? "11" : "10"
      try sandbox.send([
        "action": "history.add", "timer": "piano", "goal": "20m", "note": note.json,
        "start": "2026-01-\(day)T\(hour):00:00Z".json, "end": "2026-01-\(day)T\(hour):30:00Z".json,
      ])
    }
    let lines = try sandbox.run(["ctl", "stats"] + typed.words).lines
    let expected = [
      "", "Day Rounds In full Time Labels", "Thu 2026-01-01 1 1 30m Scales 30m",
      "Fri 2026-01-02 2 2 1h Bach 30m, Scales 30m", "", "Label Rounds In full Time",
      "Scales 2 2 1h", "Bach 1 1 30m",
    ]
    #expect(lines.first?.hasSuffix(": 3 rounds, 1h30m") == true)
    #expect(lines.dropFirst().map { $0.words.joined(separator: " ") } == expected)
  }
}
