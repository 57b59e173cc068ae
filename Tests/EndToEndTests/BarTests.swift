import Core
import Harness
import Posix
import Testing

/// `ctl bar`, which feeds a status bar.
struct BarTests {
  /// Text that means something to each kind of bar, or to a terminal.
  private static let awkwardText: JSON = "R&D <b> %{A1:x:} #[fg=red] \"\n\u{1B}[2J"

  @Test func aBarWaitsForTheDaemonAndPrintsOnlyChanges() throws {
    let sandbox = try Sandbox(starts: false)
    let bar = try sandbox.spawn(["ctl", "bar", "--for", "waybar"])
    func classes() throws -> [JSON] {
      try bar.jsonLines.map { $0["class"] }
    }
    try eventually(equals: ["offline"], classes)

    try sandbox.start()
    try eventually(equals: ["offline", "idle"], classes)

    try sandbox.send(["action": "todo.add", "text": "changes nothing visible"])
    try sandbox.send(["action": "start"])
    try eventually(equals: ["offline", "idle", "running"], classes)

    try sandbox.daemon.stop()
    try eventually(equals: ["offline", "idle", "running", "offline"], classes)
  }

  @Test func aBarOfTodosTakesAFilter() throws {
    let sandbox = try Sandbox()
    try sandbox.shell(
      "ctl todo add Bins +home; ctl todo add Bill +work.acme; ctl todo add Ad +work.pr")
    let bar = try sandbox.spawn(["ctl", "bar", "todos", "+work", "-work.pr"])
    try eventually(equals: ["1 to-do: Bill"]) { bar.lines }
    try sandbox.ctl("todo", "2", "done")
    try eventually(equals: ["1 to-do: Bill", "0 to-dos"]) { bar.lines }
    #expect(try sandbox.ctl("bar", "todos", "due:soonish", status: 2).errors.contains("soonish"))
  }

  @Test func aBarOfOverdueTodosWakesWhenOneFallsDue() throws {
    let sandbox = try Sandbox()
    try sandbox.send(["action": "todo.add", "text": "Call", "due": .secondsAgo(-2)])
    let bar = try sandbox.spawn(["ctl", "bar", "todos", "overdue"])
    try eventually(equals: "1 to-do: Call") { bar.lines.last }
  }

  @Test func aBarShowsHowFarTheFastIs() throws {
    let sandbox = try Sandbox()
    let bar = try sandbox.spawn(["ctl", "bar", "--for", "waybar"])
    try eventually(equals: 1) { bar.lines.count }

    let elapsed = 15 * 3600 + 50 * 60
    try sandbox.send(["action": "start", "at": .secondsAgo(elapsed)])
    try eventually(equals: 2) { bar.lines.count }

    let running = try bar.jsonLines[1]
    #expect(running["percentage"] == 98)
    #expect(running["text"] == "15:50 / 16h")
  }

  @Test func aBarWakesWhenItsTextChanges() throws {
    let sandbox = try Sandbox()
    try sandbox.send(["action": "start", "at": .secondsAgo(57)])
    let bar = try sandbox.spawn(["ctl", "bar", "--template", "{{{elapsed}}}"])
    try eventually(equals: "{0:01}") { bar.lines.last }

    // On a slow machine the first minute is over before the bar has started.
    let possibleOutputs = [["{0:00}", "{0:01}"], ["{0:01}"]]
    #expect(possibleOutputs.contains(bar.lines))
  }

  @Test(arguments: [
    ("plain", "R&D <b> %{A1:x:} #[fg=red] \" \u{FFFD}[2J (1)"),
    ("i3blocks", "R&D <b> %{A1:x:} #[fg=red] \" \u{FFFD}[2J (1)"),
    ("polybar", "R&D <b> %\u{200B}{A1:x:} #[fg=red] \" \u{FFFD}[2J (1)"),
    ("tmux", "R&D <b> %{A1:x:} ##[fg=red] \" \u{FFFD}[2J (1)"),
  ])
  func usersTextStaysText(style: String, expected: String) throws {
    let lines = try showAwkwardTodo(for: style).lines
    #expect(lines == [expected])
  }

  @Test func waybarGetsUsersTextEscaped() throws {
    let texts = try showAwkwardTodo(for: "waybar").jsonLines.map { $0["text"] }
    #expect(texts == ["R&amp;D &lt;b&gt; %{A1:x:} #[fg=red] &quot; \u{FFFD}[2J (1)"])
  }

  @Test func i3barIsToldThatUsersTextIsNotMarkup() throws {
    let lines = try showAwkwardTodo(for: "i3bar").jsonLines
    #expect(lines.count == 1)
    let block = try #require(lines.first?.array?.first)
    #expect(block["markup"] == "none")
    #expect(block["full_text"] == "R&D <b> %{A1:x:} #[fg=red] \" \u{FFFD}[2J (1)")
  }

  @Test func inI3barALeftClickStartsAndOnlyARightClickFinishes() throws {
    let leftClick = #"{"name":"vigil","button":1}"#
    let unnamedLeftClick = #"{"button":1}"#
    let scroll = #"{"button":4}"#
    let rightClick = #"{"button":3}"#
    let sandbox = try Sandbox()
    let clicks = try Descriptor.pipe()
    let bar = try sandbox.spawn(["ctl", "bar", "--for", "i3bar"], input: clicks.reader)

    // i3bar sends its clicks as one endless JSON array.
    try clicks.writer.write(Array("[\n\(leftClick)\n,\(unnamedLeftClick)\n,\(scroll)\n".utf8))
    try eventually(contains: "already running") { bar.errors }
    try eventually(contains: "0:00 / 16h") { bar.lines.last }

    try clicks.writer.write(Array(",\(rightClick)\n".utf8))
    try eventually(contains: "done") { bar.lines.last }
  }

  @Test func i3barGetsAHeaderAndThenAnEndlessArray() throws {
    let sandbox = try Sandbox()
    let clicks = try Descriptor.pipe()
    defer { withExtendedLifetime(clicks) {} }
    let bar = try sandbox.spawn(["ctl", "bar", "--for", "i3bar"], input: clicks.reader)
    try eventually(contains: "idle") { bar.lines.last }
    try sandbox.send(["action": "start"])
    try eventually(contains: "0:00 / 16h") { bar.lines.last }

    let header = try JSON(parsing: bar.lines[0])
    #expect(header["click_events"] == true)
    let updates = try JSON(parsing: bar.lines.dropFirst().joined() + "]")
    let texts = updates.array?.map { blocks in blocks.array?.first?["full_text"].string }
    #expect(texts?.suffix(2) == ["fast idle", "0:00 / 16h"])
  }

  /// With no `status-interval`, a line that tmux passes over is never drawn.
  @Test func tmuxDrawsTheFirstLineAndTheLastOfSeveralQuickOnes() throws {
    let sandbox = try Sandbox()
    let config = """
      set -g status-interval 0
      set -g automatic-rename off
      set -g status-right '#(exec ctl bar todos --for tmux --template "count {count}")'
      """
    try sandbox.write(config, to: "tmux.conf")
    let outer = ["tmux", "-S", "outer"]
    try sandbox.run(outer + ["new-session", "-d", "TMUX= tmux -S inner -f tmux.conf new cat"])
    defer { _ = try? sandbox.shell("tmux -S inner kill-server; tmux -S outer kill-server") }
    func screen() throws -> String { try sandbox.run(outer + ["capture-pane", "-p"]).output }
    try eventually(contains: "count 0", screen)

    for text in ["one", "two", "three"] {
      try sandbox.ctl("todo", "add", text)
    }

    try eventually(contains: "count 3", screen)
  }

  private func showAwkwardTodo(for style: String) throws -> Child {
    let sandbox = try Sandbox()
    try sandbox.send(["action": "todo.add", "text": Self.awkwardText])
    return try sandbox.ctl(
      "bar", "todos", "--for", style, "--once", "--template", "{next} ({count})")
  }
}
