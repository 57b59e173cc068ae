import Core
import Harness
import Testing

/// `ctl doctor` judges what the daemon really uses.
struct DoctorTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func settingsThatTheDaemonNeverReadAreAFault() throws {
    try sandbox.write("[fast]\ngoal = 18h", to: "xdg/vigil/config.ini")
    try sandbox.write("#!/bin/sh", to: "xdg/vigil/hooks/start")
    sandbox.environment["XDG_CONFIG_HOME"] = sandbox.root + "/xdg"

    let findings = try findings(status: 1)

    let fault = try #require(findings.first { $0["status"] == "fault" })
    let expected = """
      The daemon reads its settings and hooks in \(sandbox.root)/.config/vigil, \
      and not in \(sandbox.root)/xdg/vigil.
      """
    #expect(fault["detail"].string == expected)
    #expect(fault["cure"].string?.contains("import-environment XDG_CONFIG_HOME") == true)
    let approved = findings.filter { $0["status"] == "ok" }
    #expect(!approved.contains { $0["detail"].description.contains("/xdg/") })
  }

  @Test func anotherDataFolderIsAWarningWhoseCureMovesTheData() throws {
    sandbox.environment["XDG_DATA_HOME"] = sandbox.root + "/xdg"

    let warning = try #require(try findings().first { $0["check"] == "database" })

    #expect(warning["status"] == "warning")
    let move = "mv -T \(sandbox.data) \(sandbox.root)/xdg/vigil"
    #expect(warning["cure"].string?.contains(move) == true)
  }

  @Test func aVariableThatOnlyTheDaemonHasIsNamedForTheShell() throws {
    sandbox.environment["XDG_CONFIG_HOME"] = sandbox.root + "/xdg"
    try sandbox.restart()
    sandbox.environment["XDG_CONFIG_HOME"] = nil

    let warning = try #require(try findings().first { $0["check"] == "configuration" })

    #expect(warning["cure"].string?.hasSuffix("export XDG_CONFIG_HOME=\(sandbox.root)/xdg") == true)
  }

  @Test func anotherNameForTheSameFolderIsFine() throws {
    try sandbox.shell("ln -s .local/share data")
    sandbox.environment["XDG_DATA_HOME"] = sandbox.root + "/data"
    sandbox.environment["XDG_CONFIG_HOME"] = sandbox.root + "/.config/"

    let findings = try findings().filter { ["database", "configuration"].contains($0["check"]) }

    #expect(findings.map { $0["status"] } == ["ok", "ok"])
  }

  @Test func itNamesTheNotificationServerThatAnswers() throws {
    let desktop = try Desktop(sandbox, startsServer: false)
    #expect(try notificationsDetail() == "No notification server answers on the session bus.")

    try desktop.startServer()

    #expect(try notificationsDetail() == "dunst is on the session bus")
  }

  @Test func itSaysWhenNotificationsAreTurnedOff() throws {
    try sandbox.configure("[notifications]\nenabled = no")
    let expected = "turned off by enabled under [notifications] in config.ini"
    #expect(try notificationsDetail() == expected.json)
  }

  @Test func aLinkToMissingSettingsIsAWarning() throws {
    try sandbox.shell("mkdir -p .config/vigil; ln -s gone.ini .config/vigil/config.ini")

    let finding = try #require(try findings().first { $0["check"] == "configuration" })

    #expect(finding["status"] == "warning")
    #expect(finding["detail"].description.contains("is a link to gone.ini, which is missing"))
  }

  @Test func aZoneFileOfOnesOwnThatHasChangedNeedsARestart() throws {
    try sandbox.shell("ln -s /usr/share/zoneinfo/Asia/Tokyo zone")
    sandbox.environment["TZ"] = sandbox.root + "/zone"
    try sandbox.restart()
    try sandbox.send(["action": "start"])
    try sandbox.shell("ln -sf /usr/share/zoneinfo/Asia/Kolkata zone")

    let finding = try #require(try findings().first { $0["check"] == "time zone" })

    #expect(finding["cure"].description.contains("restart it if that has changed"))
  }

  private func findings(status: Int32 = 0) throws -> [JSON] {
    try #require(try sandbox.ctl("doctor", "--json", status: status).json.array)
  }

  private func notificationsDetail() throws -> JSON? {
    try findings().first { $0["check"] == "notifications" }?["detail"]
  }
}
