import Core
import Harness
import Testing

/// What the first release wrote and promised, which every later one must still open and run.
struct FirstReleaseTests {
  private static let fixtures = Project.root + "/Tests/Fixtures/Release1"

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox(starts: false)
    try sandbox.installRelease1Database()
    try sandbox.start()
  }

  @Test func itsDatabaseOpensWithNothingChangedOrLost() throws {
    let stored = try JSON(parsing: Project.text(Self.fixtures + "/state.json"))
    let differences = try stored.patch(to: sandbox.get(""))
    let changesAndLosses = differences.filter { $0["op"] != "add" }
    #expect(changesAndLosses == [])
  }

  @Test func itIsUpgradedAfterACopyIsKept() throws {
    let copy = try #require(sandbox.backups.first { $0.hasSuffix("-format1.db") })
    let everything = "SELECT * FROM records; SELECT * FROM log; SELECT * FROM retries;"

    #expect(try sandbox.sql("PRAGMA user_version") == "3")
    #expect(try sandbox.sql("PRAGMA user_version", in: "\(sandbox.backupFolder)/\(copy)") == "1")
    #expect(
      try sandbox.sql(everything, in: "\(sandbox.backupFolder)/\(copy)").contains("Sent once"))
  }

  @Test func itIsNotUpgradedWithoutACopy() throws {
    try sandbox.daemon.stop()
    try sandbox.installRelease1Database()
    try sandbox.shell("touch \(sandbox.backupFolder)")
    try sandbox.start()

    let refusal = try sandbox.sendRefused(["get": ""])

    #expect(refusal.message.contains("it is upgraded only after a backup"))
    #expect(try sandbox.sql("PRAGMA user_version") == "1")
  }

  @Test func itsBackupsRestore() throws {
    let expected = try sandbox.get("")
    try sandbox.send(["action": "wipe", "confirm": true])
    try sandbox.daemon.stop()
    try sandbox.shell("cp \(Self.fixtures)/vigil.db old.db; vigild --restore old.db")
    try sandbox.start()
    #expect(try sandbox.get("") == expected)
  }

  @Test func itsExportImportsWhole() throws {
    let stored = try JSON(parsing: Project.text(Self.fixtures + "/state.json"))
    let new = try Sandbox()
    try new.ctl("import", "-", input: stored.with("vigil", 1).description)
    let unset: JSON = ["status": "unset"]
    #expect(
      try new.get("")
        == stored.merging([
          "sleeps": [:], "plan": [:], "restDays": [:], "measurements": [:], "phone": unset,
          "app": unset,
          "sync": unset,
        ]))
  }

  @Test func itsScriptStillPasses() throws {
    let lines = try sandbox.run([Self.fixtures + "/script"]).lines
    #expect(lines.last == "passed")
  }
}
