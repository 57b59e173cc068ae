import Core
import Harness
import Testing

/// What releases 2 and 3 wrote and promised, which every later one must still open and run.
struct StoredReleaseTests {
  private static let releases = [2, 3]
  private static let records = ["history", "todos", "entries", "measurements", "tags"]
  private static let desktopsEntry: JSON = "Written at the desktop."

  @Test(arguments: releases) func theDatabaseOpensWithNothingChangedOrLost(release: Int) throws {
    let laptop = try StoredLaptop.started(release: release)
    // `/app` tells of the phone's relay, which only the outbox's test has.
    let parts = try #require(laptop.state.object).map(\.key).filter { part in part != "app" }

    #expect(try laptop.losses(in: parts, on: laptop.sandbox) == [])
    #expect(try laptop.sandbox.health["database"]["setAside"]["count"] == 0)
  }

  @Test(arguments: releases) func syncGoesOn(release: Int) throws {
    let laptop = try StoredLaptop.started(release: release)
    let sandbox = laptop.sandbox

    try sandbox.ctl("sync", "now")

    #expect(try sandbox.records("/entries").contains { $0["text"] == Self.desktopsEntry })
    #expect(try sandbox.get("/todos") == laptop.state["todos"])
    #expect(try sandbox.get("/sync/conflicts") == 1)
  }

  @Test(arguments: releases) func theSyncFolderCanBeJoined(release: Int) throws {
    let laptop = try StoredLaptop.started(release: release)
    // Release 3's laptop has changes that it had not sent.
    if release == 3 { try laptop.sandbox.ctl("sync", "now") }
    let new = try Sandbox()

    try new.joinSync(at: laptop.sandbox.root + "/Sync", code: laptop.joinCode)

    #expect(try laptop.losses(in: Self.records, on: new) == [])
    #expect(try new.records("/entries").contains { $0["text"] == Self.desktopsEntry })
    #expect(try new.get("/timers/fast/start") == laptop.state["timers"]["fast"]["start"])
    #expect(try new.get("/sync/conflicts") == 1)
  }

  @Test(arguments: releases) func theScriptStillPasses(release: Int) throws {
    let laptop = try StoredLaptop.started(release: release)
    let lines = try laptop.sandbox.run([laptop.fixtures + "/script"]).lines
    #expect(lines.last == "passed")
  }

  @Test func release2sDatabaseIsKeptAsItWasBeforeTheUpgrade() throws {
    let sandbox = try StoredLaptop.started(release: 2).sandbox
    let copy = try #require(sandbox.backups.first { $0.hasSuffix("-format2.db") })
    #expect(try sandbox.sql("PRAGMA user_version", in: sandbox.backupFolder + "/" + copy) == "2")
    #expect(try sandbox.sql("PRAGMA user_version") == "3")
  }

  @Test func release2sOtherMachineIsNamedAsDueForAnUpgrade() throws {
    let sandbox = try StoredLaptop.started(release: 2).sandbox
    let machines = try sandbox.ctl("sync", "now", "--json").json["machines"].array ?? []
    #expect(machines.filter { $0["isThis"] == false }.allSatisfy { $0["needsUpgrade"] == true })
    #expect(try sandbox.ctl("sync").output.contains("due for an upgrade"))
  }

  @Test func release3sEncryptedCloudCopyIsRestored() throws {
    let laptop = try StoredLaptop(release: 3)
    let server = try WebDAVServer(.rclone)
    try laptop.sandbox.shell("install -D -t \(server.folder) \(laptop.fixtures)/cloud/*")
    let new = try server.newMachine()

    try new.ctl("cloud", "restore", input: laptop.joinCode)

    #expect(try laptop.losses(in: Self.records + ["plan", "restDays"], on: new) == [])
  }

  /// `phone/` has the laptop's files for its phone, and the outbox that waited on the relay.
  /// `Tests/App` gives the page what the phone had stored.
  @Test(.needsNtfy) func release3sOutboxIsApplied() throws {
    let laptop = try StoredLaptop(release: 3)
    let sandbox = laptop.sandbox
    let relay = try Ntfy(sandbox)
    try relay.start()
    try sandbox.sql(
      """
      UPDATE records SET body = json_set(body, '$.server', '\(relay.url)') \
      WHERE kind = 'local.pairings'
      """)
    try sandbox.shell(
      """
      cd \(laptop.fixtures)/phone
      install -D -m 600 -t \(sandbox.data)/phone *.device *.tables
      jq -c '.server = "\(relay.url)"' *.device >\(sandbox.data)/phone/$(ls *.device)
      jq '.delay = "3d"' outbox.json | curl -sf --data-binary @- \(relay.url)
      """)
    try sandbox.start()

    try sandbox.ctl("app", "check")

    let todos = try sandbox.records("/todos")
    #expect(todos.first { $0["text"] == "Call the garage" }?["tags"] == ["car"])
    #expect(todos.first { $0["text"] == "Renew the passport" }?["completed"] == true)
  }
}
