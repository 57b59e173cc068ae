import Core
import Glibc
import Harness
import Posix
import Testing

/// What other programs do to the database while the daemon has it open.
struct DisplacedDatabaseTests {
  let sandbox: Sandbox

  /// Leaves one to-do in the file, and another only in its journal and in no backup.
  init() throws {
    sandbox = try Sandbox()
    try sandbox.addTodo("first")
    try eventually(equals: 1) { try sandbox.backups.count }
    try sandbox.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    try sandbox.addTodo("second")
  }

  @Test(arguments: [
    "rm vigil.db", "rm vigil.db*", "rm -r $PWD", "mv $PWD ~/elsewhere", "mv vigil.db ~",
    "truncate -s 0 vigil.db", "yes | head -c 40000 >vigil.db || :",
  ])
  func itsLossIsNoticedBeforeAReplyAndAllIsSaved(command: String) throws {
    try sandbox.shell("cd \(sandbox.data); \(command)")

    let refusal = try sandbox.sendRefused(["action": "todo.add", "text": "third"])

    #expect(refusal.code == .storage)
    #expect(refusal.message.contains("All that the store held is saved as"))
    #expect(try sandbox.sendRefused(["action": "start"]).message.contains("vigild --restore"))
    try sandbox.run(["vigild", "--restore"])
    #expect(try sandbox.todoTexts == ["first", "second"])
  }

  @Test func aStoreThatCannotBeSavedStaysReadableUntilItCan() throws {
    try sandbox.shell("rm -r \(sandbox.data); mkdir \(sandbox.data); touch \(sandbox.backupFolder)")

    let refusal = try sandbox.sendRefused(["action": "start"])

    #expect(refusal.message.contains("could not be saved"))
    #expect(try sandbox.ctl("export").output.contains("second"))
    #expect(try sandbox.ctl("doctor", status: 1).output.contains("could not be saved"))
    try Files.remove(sandbox.backupFolder)
    #expect(try sandbox.sendRefused(["action": "start"]).message.contains("is saved as"))
  }

  @Test func aRescuedStoreStillHasItsUndoSteps() throws {
    try sandbox.shell("rm -r \(sandbox.data)")
    try sandbox.ctl("doctor", status: 1)
    try sandbox.run(["vigild", "--restore"])
    try sandbox.ctl("undo")
    #expect(try sandbox.todoTexts == ["first"])
  }

  @Test(arguments: ["mv", "cp"])
  func aFileThatTakesItsPlaceIsNoticedAndStaysSound(program: String) throws {
    try replaceDatabase(by: program)

    let refusal = try sandbox.sendRefused(["action": "todo.add", "text": "third"])

    #expect(refusal.message.contains("while in use"))
    try sandbox.addTodo("fourth")
    try sandbox.restart(SIGKILL)
    #expect(try sandbox.todoTexts == ["fourth", "other"])
    #expect(try sandbox.run(["vigild", "--backups"]).output.contains(".db: 2 to-dos, as of"))
  }

  @Test func aSmallFileCopiedOverALargeOneIsNotTakenForDamage() throws {
    try Workload.fill(sandbox, fasts: 0, todos: 300, entries: 0)
    try sandbox.restart()
    try replaceDatabase(by: "cp")

    let refusal = try sandbox.sendRefused(["action": "start"])

    #expect(refusal.message.contains("it was overwritten while in use"))
    #expect(try sandbox.todoTexts == ["other"])
  }

  @Test(arguments: ["mv", "cp"])
  func stoppingDoesNotSpoilAFileThatTookItsPlace(program: String) throws {
    try replaceDatabase(by: program)
    try sandbox.restart()
    #expect(try sandbox.todoTexts == ["other"])
  }

  @Test(arguments: [
    (".restore earlier.db", ["first", "second"]),
    ("UPDATE records SET body = replace(body, 'third', 'edited')", ["edited", "first", "second"]),
  ])
  func aChangeThroughSQLiteIsNoticedAndStands(command: String, texts: [String]) throws {
    try sandbox.sql(".backup earlier.db")
    try sandbox.addTodo("third")
    let oldStore = try sandbox.storeID
    try sandbox.sql(command)

    let refusal = try sandbox.sendRefused(["action": "start"])

    #expect(refusal.message.contains("another program changed it while in use"))
    #expect(try sandbox.todoTexts == texts)
    #expect(try sandbox.storeID != oldStore, "A watcher must not resume across it.")
    #expect(try sandbox.run(["vigild", "--backups"]).output.contains("-rev4.db: 3 to-dos"))
  }

  @Test func aJournalThatIsRemovedLosesNothing() throws {
    try Files.remove(sandbox.database + "-wal")
    _ = try sandbox.sendRefused(["action": "start"])
    try sandbox.restart(SIGKILL)
    #expect(try sandbox.todoTexts == ["first", "second"])
  }

  /// The write may follow the last commit within a millisecond.
  @Test(arguments: [false, true])
  func aJournalThatIsOverwrittenAfterManyCommitsIsNoticed(keepsItsTime: Bool) throws {
    let connection = try sandbox.connect()
    for number in 1...200 {
      try connection.request(["action": "tag.add", "name": "tag\(number)"])
    }
    let journal = sandbox.database + "-wal"
    let backdating = keepsItsTime ? "touch -d yesterday \(journal)" : ""
    try sandbox.shell("shred --exact --iterations 1 \(journal); \(backdating)")

    let refusal = try sandbox.sendRefused(["action": "start"])

    #expect(refusal.message.contains("All that the store held is saved as"))
  }

  @Test(arguments: ["touch vigil.db", "sqlite3 vigil.db 'PRAGMA wal_checkpoint(TRUNCATE)'"])
  func harmlessWritesAreNoFault(command: String) throws {
    try sandbox.shell("cd \(sandbox.data); \(command)")
    try sandbox.addTodo("third")
    #expect(try sandbox.todoTexts == ["first", "second", "third"])
  }

  @Test func removingTheFolderAndStoppingLeavesNothing() throws {
    try sandbox.shell("rm -r \(sandbox.data)")
    try sandbox.daemon.stop()
    #expect(!Files.exists(sandbox.data))
  }

  // MARK: Locks

  @Test func aShortLockIsWaitedFor() throws {
    let (holder, commands) = try sandbox.holdLock()
    defer { withExtendedLifetime(holder) {} }
    let connection = try sandbox.connect()
    let request: JSON = ["action": "start"]
    try connection.socket.write(request.line)
    // The daemon's only sleep on its main thread is between two tries for the lock.
    let waitChannel = "/proc/\(try sandbox.daemon.id)/wchan"
    try eventually(contains: "nanosleep") { try Project.text(waitChannel) }

    try commands.write(Array("COMMIT;\n".utf8))

    #expect(try connection.receive()["ok"] == true)
  }

  @Test func aLockThatLastsIsNamed() throws {
    let (holder, commands) = try sandbox.holdLock()
    defer { withExtendedLifetime(holder) {} }

    let replies = try sandbox.connect().pipeline(Array(repeating: ["action": "toggle"], count: 50))

    for reply in replies {
      #expect(Refusal(reply: reply).message.contains("such as sqlite3, has kept it locked"))
    }
    try commands.write(Array("COMMIT;\n".utf8))
    try sandbox.send(["action": "start"])
  }

  private func replaceDatabase(by program: String) throws {
    let other = try Sandbox()
    try other.addTodo("other")
    try other.daemon.stop()
    try sandbox.shell("cp \(other.database) other.db; \(program) other.db \(sandbox.database)")
  }
}
