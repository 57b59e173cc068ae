import Client
import Core
import Glibc
import Harness
import Posix
import Testing

struct CommandTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  @Test func theMainJob() throws {
    let watch = try sandbox.spawn(["ctl", "watch"])
    let values = try sandbox.spawn(["ctl", "watch", "--values", "/timers/fast/phase"])
    try eventually { watch.lines.count == 1 && values.lines.count == 1 }
    #expect(try sandbox.ctl("send", "start", "goal=2s").output.contains("The 2s goal"))
    try sandbox.ctl("wait", "goalReached", "--timeout", "30s")
    try eventually { watch.lines.count == 3 }
    try sandbox.ctl("wait", "goalReached")
    try sandbox.restart(SIGKILL)
    try sandbox.ctl("send", "finish", "note=fine")
    try eventually { watch.lines.count == 4 && values.lines.count == 3 }
    #expect(
      try watch.lines.map { try JSON(parsing: $0)["cause"] } == [
        .null, "start", "goalReached", "finish",
      ])
    #expect(values.lines == [#""idle""#, #""running""#, #""finished""#])
    #expect(try sandbox.ctl("history").lines[1].hasSuffix("2s ✓  fine"))
  }

  @Test func exitStatusesFollowTheContract() throws {
    for refused in [
      ["send", "finish"], ["send", "start", "goal=16"], ["send", "start", "at=soon"],
      ["get", "/nope"],
      ["wait", "finish", "--timeout", "1s"],
    ] {
      #expect(try sandbox.run(["ctl"] + refused, status: 1).errors.hasPrefix("ctl: "))
    }
    for wrong in [
      [], ["stauts"], ["status", "--jsno"], ["send"], ["send", "start", "16h"],
      ["bar", "--template", "{x}"],
      ["wait", "nope"], ["get", "/a", "/b"],
    ] {
      #expect(try sandbox.run(["ctl"] + wrong, status: 2).output == "")
    }
    #expect(
      try sandbox.ctl("send", "--json", "finish", status: 1).json["error"]["code"] == "not_running")
    #expect(try sandbox.ctl("--help").output.contains("Examples:") && sandbox.rev == 0)
  }

  @Test func timesAreReadInTheCallersZoneAndStayThere() throws {
    let record = try sandbox.ctl(
      "send", "--json", "history.add", "start=2025-10-25 20:00", "end=2025-10-26 12:00"
    )
    .json["result"]
    #expect(record["start"] == "2025-10-25T18:00:00Z" && record["end"] == "2025-10-26T11:00:00Z")
    #expect(
      try sandbox.ctl("send", "start", "at=2025-10-26 02:30", status: 1).errors.contains("twice"))
    sandbox.environment["TZ"] = "Asia/Kolkata"
    #expect(
      try sandbox.ctl("history").output.contains("2025-10-25 20:00  2025-10-26 12:00   17:00"))
    #expect(
      try sandbox.ctl("send", "start", "goal=36h", "at=25h ago", "--json").json["result"][
        "startOffset"] == 19800)
    let status = try sandbox.ctl("status").output
    #expect(status.contains("25:00") && status.contains("11:00") && !status.contains("\u{1B}"))
  }

  @Test func pipedLinesAllRunAndARefusalShowsInTheStatus() throws {
    let lines = String(repeating: #"{"action":"todo.add","text":"x"}"# + "\n", count: 3000)
    #expect(try sandbox.ctl("send", "--json", "-", input: lines).lines.count == 3000)
    let mixed = try sandbox.ctl(
      "send", "-", input: "{\"action\":\"finish\"}\n{\"action\":\"start\"}", status: 1)
    #expect(mixed.errors.contains("request 1") && mixed.output.hasPrefix("Started"))
    #expect(
      try sandbox.shell("ctl get | head -c 1; ctl watch | head -c 1; ctl bar | head -c 1").errors
        == "")
  }

  @Test func todosAreQuickToTypeAndLineUp() throws {
    try sandbox.ctl("todo", "add", "Buy", "salt", "+health", "due:2020-01-03")
    try sandbox.ctl("todo", "add", "日本 😀 \u{1B}[2J +日本")
    try sandbox.ctl("todo", "edit", "1", "Buy", "tea", "+shop", "-health")
    let lines = try sandbox.ctl("todo").lines
    #expect(
      lines[1].hasSuffix("(overdue)  Buy tea       +shop")
        && lines[2].hasSuffix("  日本 😀 \u{FFFD}[2J  +日本"))
    try sandbox.ctl("todo", "done", "1", "2")
    try sandbox.ctl("todo", "filter", "active")
    #expect(
      try sandbox.ctl("todo", "--json").json == []
        && sandbox.ctl("todo", "--all", "+shop", "TEA", "--json").json.array?.count == 1)
    #expect(
      try sandbox.ctl("tags").lines.map(\.words) == [
        ["Tag", "To-dos", "Entries"], ["health", "0", "0"], ["shop", "1", "0"], ["日本", "1", "0"],
      ])
  }

  @Test func anEntryShowsWithItsFastAndEditorTextIsNeverLost() throws {
    try sandbox.ctl("send", "start", "at=2h ago")
    try sandbox.ctl("journal", "Slept", "<b>well</b>.", "@sleep")
    try sandbox.ctl("journal", input: "From a pipe\n")
    try sandbox.ctl("send", "finish")
    #expect(
      try sandbox.ctl("history").output.contains("From a pipe")
        && sandbox.ctl("report").output.contains("Slept &lt;b&gt;well"))
    #expect(try sandbox.ctl("journal", "search", "@sleep", "WELL", "--json").json.array?.count == 1)
    try sandbox.write("#!/bin/sh\necho 'Typed at length' >>\"$1\"\n", to: "editor")
    sandbox.environment["EDITOR"] = sandbox.root + "/editor"
    try sandbox.daemon.stop()
    let advice = try #require(
      sandbox.ctl("journal", "add", status: 3).errors.lines[0].split(separator: "To store it: ")
        .last)
    try sandbox.start()
    #expect(try sandbox.shell(String(advice)).output.contains("Typed at length"))
  }

  @Test(arguments: [40, 80]) func chartsAndTablesFitTheTerminal(columns: Int) throws {
    try Workload.fill(sandbox, fasts: 400, todos: 3, entries: 3)
    sandbox.environment["COLUMNS"] = String(columns)
    for command in ["stats", "history", "todo"] {
      #expect(try sandbox.ctl(command).lines.allSatisfy { $0.count <= columns })
    }
  }

  @Test func anIndependentParserReadsTheExports() throws {
    let note = "=1+1, \"x\"; " + String(repeating: "日本", count: 40) + "\nEND:VEVENT"
    try sandbox.send([
      "action": "history.add", "start": "2026-01-01T19:00:00Z", "end": "2026-01-02T11:00:00Z",
      "note": note.json,
    ])
    try sandbox.send(["action": "todo.add", "text": note.json, "due": "2999-01-01", "tags": ["a"]])
    let script = """
      ctl export --format ics >a.ics; ctl export --format csv >a.csv; ctl export --format markdown | grep -F -- '- [ ] =1+1' >&2
      /usr/bin/python3 -c 'import csv, icalendar, json
      event, todo = icalendar.Calendar.from_ical(open("a.ics", "rb").read()).subcomponents
      row, = csv.DictReader(open("a.csv", newline=""))
      print(json.dumps([event["description"], todo["summary"], row["note"], str(event["dtend"].dt), str(todo["due"].dt)]))'
      """
    #expect(
      try sandbox.shell(script).json == [
        note.json, note.json, ("'" + note).json, "2026-01-02 11:00:00+00:00", "2999-01-01",
      ])
  }
}
