import Core
import Harness
import Testing

/// `vigil-tray` on a real bus, asked as a panel asks it.
struct TrayTests {
  let sandbox: Sandbox
  let bus: Child
  let tray: Child

  init() throws {
    sandbox = try Sandbox()
    let address = "unix:path=\(sandbox.root)/run/bus"
    sandbox.environment["DBUS_SESSION_BUS_ADDRESS"] = address
    bus = try sandbox.startBus(at: address)
    tray = try sandbox.spawn(["vigil-tray"])
    try eventually(contains: "Not fasting") { try property("ToolTip") }
  }

  private func call(_ path: String, _ method: String, _ arguments: String...) throws -> String {
    let command = ["dbus-send", "--print-reply", "--dest=vigil.Tray", path, method]
    return try sandbox.run(command + arguments).output
  }

  private func property(_ name: String) throws -> String {
    try call(
      "/StatusNotifierItem", "org.freedesktop.DBus.Properties.Get",
      "string:org.kde.StatusNotifierItem", "string:" + name)
  }

  private func menu(_ script: String) throws -> String {
    let preamble = """
      import dbus
      object = dbus.SessionBus().get_object("vigil.Tray", "/MenuBar", introspect=False)
      menu = dbus.Interface(object, "com.canonical.dbusmenu")
      rows = {row[1]["label"]: row[0] for row in menu.GetLayout(0, -1, [""])[1][2] if row[1].get("visible")}
      """
    return try sandbox.run(["/usr/bin/python3", "-c", preamble + "\n" + script]).output
  }

  private func click(_ label: String) throws {
    _ = try menu("menu.Event(rows['\(label)'], 'clicked', 0, 0, signature='isvu')")
  }

  private var rows: String {
    get throws { try menu("print(*rows, sep='|')").trimmed }
  }

  @Test func itShowsTheTimeAndWhenTheGoalFalls() throws {
    try sandbox.ctl("start", "16h", "2h5m ago")

    try eventually(contains: "\"2:05\"") { try property("XAyatanaLabel") }
    #expect(try property("ToolTip").contains("Fasting for 2h05m"))
    #expect(try property("ToolTip").contains("The 16h goal falls"))
  }

  @Test func itWakesForTheNextMinuteAndForTheGoal() throws {
    try sandbox.ctl("start", "63s", "58s ago")

    try eventually(contains: "\"0:01\"") { try property("XAyatanaLabel") }
    try eventually(contains: "goal fell") { try property("ToolTip") }
  }

  @Test func betweenFastsItCountsDownTheWindow() throws {
    try sandbox.ctl("start", "16h", "18h ago")
    try sandbox.ctl("stop", "2h ago")

    try eventually(contains: "\"6:00 left\"") { try property("XAyatanaLabel") }
    #expect(try property("ToolTip").contains("Eating window until"))
  }

  @Test func itsMenuStartsAndEndsTheFast() throws {
    #expect(try rows == "Not fasting|Start fast|Open Vigil|Quit")

    try click("Start fast")
    try eventually(contains: "|End fast|Open Vigil") { try rows }
    _ = try menu(
      "menu.EventGroup([(1, 'hovered', 0, 0), (rows['End fast'], 'clicked', 0, 0)], signature='a(isvu)')"
    )

    try eventually(contains: "finished") { try sandbox.ctl("get", "/timers/fast/phase").output }
  }

  @Test func itOpensTheApp() throws {
    let server = try sandbox.spawn(["vigil-app"])
    try eventually { !server.lines.isEmpty }
    try sandbox.write("#!/bin/sh\necho \"$1\" >~/opened", to: "bin/xdg-open")
    try click("Quit")
    #expect(try tray.wait() == 0)
    let again = try sandbox.spawn([
      "env", "PATH=\(sandbox.root)/bin", Project.binaries + "/vigil-tray",
    ])
    defer { withExtendedLifetime((server, again)) {} }
    try eventually(contains: "Open Vigil") { try rows }

    try click("Open Vigil")

    try eventually(contains: "#ticket=") { try sandbox.read("opened") }
  }

  @Test func itSaysThatTheDaemonIsAwayAndGoesOnWhenItIsBack() throws {
    try sandbox.daemon.stop()
    try eventually(contains: "Vigil is not running") { try rows }
    #expect(try !rows.contains("Start fast"))

    try sandbox.start()
    try sandbox.ctl("start", "1h ago")

    try eventually(contains: "\"1:00\"") { try property("XAyatanaLabel") }
  }

  @Test func aSecondOneShowsNoSecondIcon() throws {
    #expect(try sandbox.run(["vigil-tray"]).errors.contains("already"))
  }

  @Test(arguments: ["GetLayout", "Event", "GetProperty", "Unknown"])
  func aCallWithoutItsArgumentsIsRefused(method: String) throws {
    #expect(throws: HarnessError.self) { try call("/MenuBar", "com.canonical.dbusmenu." + method) }
    #expect(try rows.contains("Start fast"))
  }

  @Test func itEndsWithTheSession() throws {
    try bus.stop()
    #expect(try tray.wait() == 0)
  }
}
