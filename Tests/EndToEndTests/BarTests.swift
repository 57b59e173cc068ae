import Core
import Glibc
import Harness
import Host
import Posix
import Testing

struct BarTests {
  @Test func aBarWaitsForTheDaemonAndPrintsOnlyChanges() throws {
    let sandbox = try Sandbox(starts: false)
    let bar = try sandbox.spawn(["ctl", "bar", "--for", "waybar"])
    func expect(_ moods: [JSON]) throws {
      try eventually { try bar.lines.map { try JSON(parsing: $0)["class"] } == moods }
    }
    try expect(["offline"])
    try sandbox.start()
    try expect(["offline", "idle"])
    try sandbox.send(["action": "todo.add", "text": "changes nothing visible"])
    try sandbox.send(["action": "start", "at": (Instant.now + -57000).json])
    try expect(["offline", "idle", "running"])
    #expect(try JSON(parsing: bar.lines[2])["percentage"] == 98 && bar.lines[2].contains("15:50"))
    try sandbox.daemon.stop()
    try expect(["offline", "idle", "running", "offline"])
  }

  @Test func aBarWakesWhenItsTextChanges() throws {
    let sandbox = try Sandbox()
    try sandbox.send(["action": "start", "at": (Instant.now + -57).json])
    let bar = try sandbox.spawn(["ctl", "bar", "--template", "{{{elapsed}}}"])
    try eventually { bar.lines.last == "{0:01}" }
    #expect(bar.lines.count <= 2)
  }

  @Test(arguments: [
    ("plain", "R&D <b> %{A1:x:} #[fg=red] \" \u{FFFD}[2J"),
    ("i3blocks", "R&D <b> %{A1:x:} #[fg=red] \" \u{FFFD}[2J"),
    ("polybar", "%\u{200B}{A1:x:}"), ("tmux", " ##[fg=red]"),
    ("waybar", "\"text\":\"R&amp;D &lt;b&gt; "),
    ("i3bar", "\"markup\":\"none\""),
  ])
  func usersTextStaysText(style: String, expected: String) throws {
    let sandbox = try Sandbox()
    try sandbox.send(["action": "todo.add", "text": "R&D <b> %{A1:x:} #[fg=red] \"\n\u{1B}[2J"])
    let lines = try sandbox.ctl(
      "bar", "todos", "--for", style, "--once", "--template", "{next} ({count})"
    ).lines
    #expect(lines.count == 1 && lines[0].contains(expected) && lines[0].contains("(1)"))
  }

  @Test func inI3barALeftClickStartsAndOnlyARightClickFinishes() throws {
    let sandbox = try Sandbox()
    let (reader, clicks) = try Descriptor.pipe()
    let bar = try sandbox.spawn(["ctl", "bar", "--for", "i3bar"], input: reader)
    try clicks.write(
      Array("[\n{\"name\":\"vigil\",\"button\":1}\n,{\"button\":1}\n,{\"button\":4}\n".utf8))
    try eventually {
      bar.errors.contains("already running") && bar.lines.last?.contains("0:00 / 16h") == true
    }
    try clicks.write(Array(",{\"button\":3}\n".utf8))
    try eventually { bar.lines.last?.contains("done") == true }
    #expect(
      try JSON(parsing: bar.lines[0])["click_events"] == true
        && JSON(parsing: bar.lines.dropFirst().joined() + "]").array?.isEmpty == false)
  }
}
