import Core
import Harness
import Testing

/// The way back from a database that cannot be used.
struct RecoveryTests {
  /// A command that spoils the database, and a word from the cure that the daemon should name.
  private static let damages = [
    ("truncate -s 5000 vigil.db", "--restore"),
    ("truncate -s 0 vigil.db", "--restore"),
    ("yes | head -c 40000 >vigil.db || :", "--restore"),
    ("sqlite3 vigil.db 'DROP TABLE log'", "--restore"),
    ("sqlite3 vigil.db 'PRAGMA user_version = 99'", "newer"),
  ]

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test(arguments: damages)
  func aDamagedOrNewerDatabaseIsNamedAndLeftAlone(damage: String, cure: String) throws {
    try restart(after: damage)

    let refusal = try sandbox.sendRefused(["action": "finish"])
    #expect(refusal.code == .storage)
    #expect(refusal.message.contains(cure))
    let report = try sandbox.ctl("doctor", status: 1).output
    #expect(report.contains(cure))
    try sandbox.run(["cmp", sandbox.database, "damaged"])
  }

  @Test(arguments: damages.map { damage, _ in damage })
  func aRestoreBringsTheBackupAndKeepsTheDamagedFile(damage: String) throws {
    let oldStore = try sandbox.storeID
    try restart(after: damage)
    _ = try sandbox.sendRefused(["action": "finish"])

    try sandbox.run(["vigild", "--restore"])

    try sandbox.shell("cmp \(sandbox.database).aside-*Z damaged")
    let phase = try sandbox.get("/timers/fast/phase")
    #expect(phase == "running")
    let newStore = try sandbox.storeID
    #expect(newStore != oldStore, "A watcher must not resume across a restore.")

    // The daemon is using the database again, so it must not be replaced a second time.
    let secondRestore = try sandbox.run(["vigild", "--restore"], status: 1)
    #expect(secondRestore.errors.contains("another vigild is using it"))
  }

  /// Starts a fast, damages the database, and keeps a copy of the result as `damaged`.
  private func restart(after damage: String) throws {
    try sandbox.send(["action": "start"])
    try sandbox.daemon.stop()
    try sandbox.shell("cd \(sandbox.data); \(damage); cp vigil.db ~/damaged")
    try sandbox.start()
  }
}
