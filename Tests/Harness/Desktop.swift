import Core

/// A session bus, an X server and the real notification server dunst, inside a sandbox.
package final class Desktop {
  package let sandbox: Sandbox
  private let display: Child
  private var bus: Child?
  /// Every dunst that was started. Those that have ended are kept for what they printed.
  private var servers: [Child] = []

  package init(_ sandbox: Sandbox, startsBus: Bool = true, startsServer: Bool = true) throws {
    self.sandbox = sandbox
    // With -displayfd, Xvfb picks a free display and prints its number once it is ready.
    display = try sandbox.spawn([
      "Xvfb", "-noreset", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x480x24",
    ])
    try eventually { !display.lines.isEmpty }
    sandbox.environment["DISPLAY"] = ":" + display.lines[0]
    sandbox.environment["DBUS_SESSION_BUS_ADDRESS"] = busAddress
    if startsBus { try startBus() }
    if startsServer { try startServer() }
  }

  deinit {
    // Xvfb removes its socket only if it is asked to end, and not if it is killed.
    _ = try? display.stop()
  }

  /// The dunst that was started last.
  package var server: Child {
    get throws {
      guard let latest = servers.last else { throw HarnessError("dunst was not started.") }
      return latest
    }
  }

  /// Every notification that any dunst here has shown, as `dunst -print` describes it.
  ///
  /// One that was replaced in place counts once.
  package var shown: [String] {
    servers.flatMap { server in
      var ids: Set<String> = []
      return Self.descriptions(from: server).filter { description in
        let id = description.lines.first { $0.hasPrefix("\tid: ") }
        return ids.insert(id ?? description).inserted
      }
    }
  }

  /// How many notifications the servers were sent, replacements included.
  package var sentCount: Int { servers.flatMap(Self.descriptions).count }

  private static func descriptions(from server: Child) -> [String] {
    let descriptions = server.output.split(separator: "appname: ").dropFirst()
    // The last one may be only half printed.
    let whole = descriptions.filter { $0.contains("\n}") }
    return whole.map { String($0) }
  }

  /// How many notifications are on the screen now, or -1 if dunst gives no number.
  package var onScreen: Int {
    get throws {
      let count = try sandbox.run(["dunstctl", "count", "displayed"]).output
      return Int(count.trimmed) ?? -1
    }
  }

  /// The place where the daemon looks for the bus when no variable names one.
  private var busAddress: String { "unix:path=\(sandbox.root)/run/bus" }

  /// Starts the bus, in place of any earlier one.
  ///
  /// The bus starts nothing by itself, so the test decides when there is a notification server.
  package func startBus() throws {
    try bus?.stop()
    bus = try sandbox.startBus(at: busAddress)
  }

  /// Starts dunst, and waits until it answers. With a `markup` of "no" it takes only plain text.
  ///
  /// `timeout` is for the notifications that leave it to the server. With "0" those stay too.
  package func startServer(markup: String = "full", timeout: String = "0") throws {
    // dunst offers buttons through a menu program. This one picks the line that `press` names.
    let menu = """
      #!/bin/sh
      grep -F -m 1 "$(cat \(sandbox.root)/choice)"

      """
    try sandbox.write(menu, to: "pick")
    let config = """
      [global]
      markup = \(markup)
      stack_duplicates = false
      dmenu = \(sandbox.root)/pick
      [urgency_normal]
      timeout = \(timeout)

      """
    try sandbox.write(config, to: "dunstrc")
    let server = try sandbox.spawn(["stdbuf", "-oL", "dunst", "-print", "-config", "dunstrc"])
    servers.append(server)
    try eventually { try onScreen >= 0 }
  }

  /// Waits for a notification, and presses its button.
  package func press(_ label: String) throws {
    try eventually { try onScreen > 0 }
    try sandbox.write("#" + label, to: "choice")
    try sandbox.run(["dunstctl", "context"])
  }

  /// Waits for a notification, and invokes its default action, as a click does in most servers.
  package func click() throws {
    try eventually { try onScreen > 0 }
    try sandbox.run(["dunstctl", "action", "0"])
  }

  /// Waits until no alert is queued, and returns all that were shown.
  ///
  /// Alerts go out in order. So this raises one of its own, and once that has been shown, any
  /// that was going to come has come.
  package func settled() throws -> [String] {
    let marker = "marker\(shown.count)"
    try sandbox.send(["action": "start", "timer": marker.json, "goal": 1, "at": .secondsAgo(5)])
    try eventually { shown.contains { $0.contains(marker) } }
    try eventually(equals: 0) { try sandbox.health["notifications"]["waiting"].int }
    return shown.filter { !$0.contains("summary: 'marker") }
  }
}
