import Core
import Harness
import Testing

/// What release 2.0.0 wrote and promised, which every later one must still open and run.
///
/// The fixtures are never edited. They are from a laptop that synced with a desktop: `vigil.db`,
/// `keys/` and `state.json` are the laptop's, and `sync/` is their folder. That has one journal
/// entry from the desktop which the laptop has not fetched.
struct SecondReleaseTests {
  private static let fixtures = Project.root + "/Tests/Fixtures/Release2"
  private static let partsThatTravel = ["history", "todos", "entries", "measurements", "tags"]
  private static let desktopsEntry: JSON = "Written at the desktop."

  let sandbox: Sandbox
  let stored: JSON

  init() throws {
    stored = try JSON(parsing: Project.text(Self.fixtures + "/state.json"))
    sandbox = try Sandbox(config: "[sync]\nauto = no\n", starts: false)
    try sandbox.shell(
      """
      install -D -m 600 \(Self.fixtures)/vigil.db \(sandbox.database)
      install -D -m 600 -t \(sandbox.data)/sync \(Self.fixtures)/keys/*
      chmod 700 \(sandbox.data) \(sandbox.data)/sync
      cp -r \(Self.fixtures)/sync Sync
      """)
    // The laptop's folder was at a place that a test must not write to.
    try sandbox.sql(
      """
      UPDATE records SET body = json_remove(json_set(body, '$.target', '\(sandbox.root)/Sync'), \
      '$.mountPoint') WHERE kind = 'local.links'
      """)
    try sandbox.start()
  }

  @Test func itsDatabaseOpensWithNothingChangedOrLost() throws {
    let differences = try stored.patch(to: sandbox.get(""))
    #expect(differences.filter { $0["op"] != "add" } == [])
    #expect(try sandbox.health["database"]["setAside"]["count"] == 0)
  }

  @Test func itsDatabaseIsKeptAsItWasBeforeTheUpgrade() throws {
    let copy = try #require(sandbox.backups.first { $0.hasSuffix("-format2.db") })
    #expect(try sandbox.sql("PRAGMA user_version", in: sandbox.backupFolder + "/" + copy) == "2")
    #expect(try sandbox.sql("PRAGMA user_version") == "3")
  }

  @Test func itsOtherMachineIsNamedAsDueForAnUpgrade() throws {
    let machines = try sandbox.ctl("sync", "now", "--json").json["machines"].array ?? []
    #expect(machines.filter { $0["isThis"] == false }.allSatisfy { $0["needsUpgrade"] == true })
    #expect(try sandbox.ctl("sync").output.contains("due for an upgrade"))
  }

  @Test func itsSyncGoesOn() throws {
    try sandbox.ctl("sync", "now")

    #expect(try sandbox.records("/entries").contains { $0["text"] == Self.desktopsEntry })
    #expect(try sandbox.get("/todos") == stored["todos"])
    #expect(try sandbox.get("/sync/conflicts") == 1)
  }

  @Test func itsSyncFolderCanBeJoined() throws {
    let new = try Sandbox()
    let code = try Project.text(Self.fixtures + "/join-code").trimmed

    try new.joinSync(at: sandbox.root + "/Sync", code: code)

    for part in Self.partsThatTravel {
      let differences = try stored[part].patch(to: new.get("/" + part))
      #expect(differences.filter { $0["op"] != "add" } == [], "\(part)")
    }
    #expect(try new.records("/entries").contains { $0["text"] == Self.desktopsEntry })
    #expect(try new.get("/timers/fast/start") == stored["timers"]["fast"]["start"])
    #expect(try new.get("/sync/conflicts") == 1)
  }

  @Test func itsScriptStillPasses() throws {
    let lines = try sandbox.run([Self.fixtures + "/script"]).lines
    #expect(lines.last == "passed")
  }
}
