import Core
import Harness
import Testing

struct WidgetTests {
  @Test func itFollowsTheDaemonAcrossARestart() throws {
    let weather = try WebServer { _ in .send(404, "") }
    defer { withExtendedLifetime(weather) {} }
    let sandbox = try Sandbox.withDaemon(weather: weather)
    let widget = try sandbox.spawn([example("widget")])
    try eventually { widget.lines == ["not fasting · 0 to do"] }

    try sandbox.restart()
    try sandbox.send(["batch": [["action": "start"], ["action": "todo.add", "text": "x"]]])

    try eventually { widget.output.hasSuffix("1 to do\n") }
    let line = try #require(widget.lines.last)
    #expect(line.hasPrefix("fasting until"))
  }
}
