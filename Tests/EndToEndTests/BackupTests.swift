import Core
import Harness
import Posix
import Testing

/// Backups are there when they are needed, and a restore takes the right one.
struct BackupTests {
  let sandbox: Sandbox

  /// Leaves the daemon stopped, with one to-do in the database and in one backup.
  init() throws {
    sandbox = try Sandbox()
    try sandbox.addTodo("first")
    try sandbox.daemon.stop()
  }

  // MARK: Keeping

  @Test func backupsRotateByTheirDays() throws {
    let todays = try #require(sandbox.backups.first)
    // A backup's name is vigil-DAY-STORE.db, where STORE is the end of the store's id.
    let store = todays.dropLast(".db".count).suffix(8)
    try sandbox.shell(
      """
      cd \(sandbox.backupFolder)
      touch vigil-2020-0{1,2}-{10..19}-\(store).db vigil-2020-02-{11,19}-\(store)-wipe1.db
      touch vigil-2019-01-01-00000000.db vigil-2020-01-15-\(store)-format1.db
      """)

    try runDaemon { try sandbox.addTodo("second") }

    let ofAnotherStore = ["vigil-2019-01-01-00000000.db"]
    let beforeAnUpgrade = ["vigil-2020-01-15-\(store)-format1.db"]
    let firstOfEachMonth = ["vigil-2020-01-10-\(store).db", "vigil-2020-02-10-\(store).db"]
    let lastDays = (14...19).map { day in "vigil-2020-02-\(day)-\(store).db" }
    let afterAWipe = ["vigil-2020-02-19-\(store)-wipe1.db"]
    let expected = ofAnotherStore + beforeAnUpgrade + firstOfEachMonth + lastDays + afterAWipe
    #expect(try sandbox.backups == (expected + [todays]).sorted())
  }

  @Test func aWipeDoesNotReplaceTheDaysBackup() throws {
    try runDaemon {
      for text in ["second", "third"] { try sandbox.addTodo(text) }
      try sandbox.send(["action": "wipe", "confirm": true])
    }

    try sandbox.run(["vigild", "--restore"])

    try sandbox.start()
    #expect(try sandbox.todoTexts == ["first", "second", "third"])
  }

  @Test(arguments: [1, 3])
  func aDatabaseThatWasPutBackByHandDoesNotReplaceItEither(lostCount: Int) throws {
    try sandbox.shell("cp \(sandbox.database) old.db")
    try runDaemon {
      for _ in 1...lostCount { try sandbox.addTodo("lost") }
    }
    try sandbox.shell("cp old.db \(sandbox.database)")

    try runDaemon { try sandbox.addTodo("new") }

    let listing = try sandbox.run(["vigild", "--backups"]).output
    #expect(listing.contains("-rev\(lostCount + 1).db: \(lostCount + 1) to-dos"))
  }

  // MARK: Purging

  @Test func aPurgeErasesNothingUnlessASoundBackupCanBeMade() throws {
    try sandbox.start()
    try sandbox.shell("mkdir -p \(sandbox.backupFolder)/draft/in-the-way")
    try expectPurgeToEraseNothing()
  }

  @Test func aPurgeErasesNothingWhileAReaderWouldKeepDeletedText() throws {
    try sandbox.start()
    let (input, commands) = try Descriptor.pipe()
    let reader = try sandbox.spawn(["sqlite3", sandbox.database], input: input)
    defer { withExtendedLifetime((reader, commands)) {} }
    try commands.write(Array("BEGIN; SELECT 'reading' FROM records LIMIT 1;\n".utf8))
    try eventually(contains: "reading") { reader.output }
    try expectPurgeToEraseNothing()
  }

  private func expectPurgeToEraseNothing() throws {
    let before = try sandbox.backups

    let errors = try sandbox.ctl("send", "purge", "confirm=true", status: 1).errors

    #expect(errors.contains("Nothing was erased"))
    #expect(try sandbox.backups == before)
    #expect(try sandbox.ctl("log", "--json").json.array?.map { $0["cause"] } == ["todo.add"])
  }

  @Test func aPurgeLeavesOneNewBackup() throws {
    try sandbox.shell("cd \(sandbox.backupFolder); cp vigil-*.db vigil-2020-01-01-00000000.db")
    try sandbox.start()
    try sandbox.addTodo("second")

    try sandbox.ctl("send", "purge", "confirm=true")

    let listing = try sandbox.run(["vigild", "--backups"]).lines
    #expect(listing.count == 2)
    #expect(listing.last?.contains("2 to-dos") == true)
  }

  // MARK: A missing database

  @Test func aMissingDatabaseIsAFaultWithACure() throws {
    try Files.remove(sandbox.database)
    try sandbox.start()

    let refusal = try sandbox.sendRefused(["action": "start"])

    #expect(refusal.code == .storage)
    #expect(refusal.message.contains("is missing, but there are backups"))
    #expect(try sandbox.ctl("doctor", status: 1).output.contains("vigild --restore"))
    #expect(!Files.exists(sandbox.database))
    try sandbox.run(["vigild", "--restore"])
    #expect(try sandbox.todoTexts == ["first"])
  }

  @Test func beginningAnewIsAChoiceThatKeepsTheBackups() throws {
    let before = try sandbox.backups
    try Files.remove(sandbox.database)
    try sandbox.start()

    try sandbox.run(["vigild", "--new"])

    #expect(try sandbox.get("") == State().json)
    #expect(try sandbox.backups == before)
  }

  // MARK: Choosing

  @Test func aRestoreGoesByContentAndSaysWhatItTook() throws {
    try sandbox.shell("cp \(sandbox.backupFolder)/*.db old.db")
    try runDaemon {
      try sandbox.addTodo("second")
      try sandbox.send(["action": "start"])
    }
    // By both their names and their times, these two seem newer.
    try sandbox.shell(
      """
      cp old.db \(sandbox.backupFolder)/vigil-2999-01-01-00000000.db
      echo nonsense >\(sandbox.backupFolder)/vigil-2999-01-02-00000000.db
      touch -d tomorrow \(sandbox.backupFolder)/vigil-2999*
      """)

    let report = try sandbox.run(["vigild", "--restore"]).output

    #expect(report.contains("vigil-2999-01-01-00000000.db: 1 to-do, as of 2"))
    #expect(report.contains("vigil-2999-01-02-00000000.db cannot be used"))
    #expect(report.contains("It holds 2 to-dos and a running fast, as of 2"))
    try sandbox.start()
    #expect(try sandbox.todoTexts == ["first", "second"])
  }

  @Test func aNewStoreIsNewerThanOneWithMoreChanges() throws {
    try runDaemon { try sandbox.addTodo("second") }
    try sandbox.run(["vigild", "--new"])
    try runDaemon { try sandbox.addTodo("anew") }
    #expect(try sandbox.run(["vigild", "--restore"]).output.contains("It holds 1 to-do"))
  }

  @Test func aFileThatIsNoBackupChangesNothing() throws {
    try sandbox.write("nonsense", to: "notes.txt")

    let errors = try sandbox.run(["vigild", "--restore", "notes.txt"], status: 1).errors

    #expect(errors.contains("Nothing was changed"))
    try sandbox.start()
    #expect(try sandbox.todoTexts == ["first"])
  }

  /// Starts the daemon for some work, and stops it, which leaves a current backup.
  private func runDaemon(_ work: () throws -> Void) throws {
    try sandbox.start()
    try work()
    try sandbox.daemon.stop()
  }
}
