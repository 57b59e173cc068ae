import Core
import Glibc
import Host
import Posix

/// A session bus, an X server and real dunst, inside a sandbox.
package final class Desktop {
  package let sandbox: Sandbox
  private var bus: Child?
  private let display: Child
  private var servers: [Child] = []

  package init(_ sandbox: Sandbox, startsBus: Bool = true, startsServer: Bool = true) throws {
    self.sandbox = sandbox
    display = try sandbox.spawn([
      "Xvfb", "-noreset", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x480x24",
    ])
    try eventually { !display.lines.isEmpty }
    sandbox.environment["DISPLAY"] = ":" + display.lines[0]
    sandbox.environment["DBUS_SESSION_BUS_ADDRESS"] = "unix:path=\(sandbox.root)/run/bus"
    if startsBus { try startBus() }
    if startsServer { try startServer() }
  }

  deinit { _ = try? display.stop() }

  package var server: Child {
    get throws { try servers.last ?! HarnessError("dunst was not started.") }
  }

  /// Every notification that any dunst here has shown, as `dunst -print` describes it.
  package var shown: [String] {
    servers.flatMap {
      $0.output.split(separator: "appname: ").dropFirst().filter { $0.contains("\n}") }.map(
        String.init)
    }
  }

  /// The bus starts nothing by itself, so the test decides when there is a notification server.
  package func startBus() throws {
    try bus?.stop()
    let rules = #"<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>"#
    try sandbox.write(
      #"<busconfig><listen>unix:path=\#(sandbox.root)/run/bus</listen><policy context="default">\#(rules)</policy></busconfig>"#,
      to: "bus.conf")
    let bus = try sandbox.spawn(["dbus-daemon", "--config-file=bus.conf", "--print-address"])
    try eventually { !bus.lines.isEmpty }
    self.bus = bus
  }

  package func startServer(markup: String = "full") throws {
    try sandbox.write("#!/bin/sh\ngrep -F -m 1 \"$(cat \(sandbox.root)/choice)\"\n", to: "pick")
    try sandbox.write(
      "[global]\nmarkup = \(markup)\nstack_duplicates = false\ndmenu = \(sandbox.root)/pick\n[urgency_normal]\ntimeout = 0\n",
      to: "dunstrc")
    servers.append(try sandbox.spawn(["stdbuf", "-oL", "dunst", "-print", "-config", "dunstrc"]))
    try eventually { try onScreen >= 0 }
  }

  package var onScreen: Int {
    get throws { Int(try sandbox.run(["dunstctl", "count", "displayed"]).output.trimmed) ?? -1 }
  }

  package func press(_ label: String) throws {
    try eventually { try onScreen > 0 }
    try sandbox.write("#" + label, to: "choice")
    try sandbox.run(["dunstctl", "context"])
  }

  /// Waits until no alert is queued, and returns all that were shown. One that was going to come has come by then.
  package func settled() throws -> [String] {
    let marker = "marker\(shown.count)"
    try sandbox.send([
      "action": "start", "timer": marker.json, "goal": 1, "at": (Instant.now + -5).json,
    ])
    try eventually {
      try shown.contains { $0.contains(marker) }
        && sandbox.connect().query("health")["notifications"]["waiting"] == 0
    }
    return shown.filter { !$0.contains("summary: 'marker") }
  }
}
