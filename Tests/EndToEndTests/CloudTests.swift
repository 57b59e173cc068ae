import Core
import Harness
import Testing

/// Storing and restoring the cloud copy, against real WebDAV servers.
struct CloudTests {
  /// These machines then need no codes. `CloudSealTests` has those.
  private static let plain = "encrypt = no"

  @Test(arguments: WebDAVServer.Kind.allCases)
  func aMachineKeepsTheDaysFirstCopyAndItsLatestThree(kind: WebDAVServer.Kind) throws {
    let server = try WebDAVServer(kind)
    _ = try oldMachine(of: server, copies: 5)
    let copies = try server.copies()
    // A test that runs over midnight has one more.
    #expect((4...5).contains(copies.count))
    #expect(copies.allSatisfy { $0.hasSuffix(".json") })
  }

  @Test func aServerThatWantsDigestNeverGetsThePasswordItself() throws {
    let server = try WebDAVServer(.apacheWithDigest)
    _ = try oldMachine(of: server)
    #expect(try server.loginSchemes() == ["-", "Digest"])
  }

  @Test func digestWorksWhereOnlyWritingNeedsALogin() throws {
    let protection = "<LimitExcept GET PROPFIND>\nRequire valid-user\n</LimitExcept>"
    let server = try WebDAVServer(.apacheWithDigest, protection: protection)
    _ = try oldMachine(of: server, copies: 1)
    #expect(try server.copies().count == 1)
  }

  @Test(arguments: WebDAVServer.Kind.allCases)
  func anEmptyStoreIsNotCopied(kind: WebDAVServer.Kind) throws {
    let server = try WebDAVServer(kind)
    let errors = try server.newMachine(settings: Self.plain).ctl("cloud", "store", status: 1).errors
    let copies = try server.copies()
    #expect(errors.hasPrefix("ctl: This store is empty, so it is not copied."))
    #expect(copies == [])
  }

  @Test(arguments: WebDAVServer.Kind.allCases)
  func aNewMachineRestoresAndNeverOverwrites(kind: WebDAVServer.Kind) throws {
    let server = try WebDAVServer(kind)
    let old = try oldMachine(of: server)
    let new = try newMachine(of: server)

    let output = try new.ctl("cloud", "restore").output

    #expect(output == "Restored 35 records.\n")
    let original = try old.get("")
    let restored = try new.get("")
    #expect(restored["history"] == original["history"])
    #expect(restored["todos"] == original["todos"])
    #expect(restored["entries"].object?.count == 6)
  }

  @Test(arguments: WebDAVServer.Kind.allCases)
  func aRestoreCanBeUndone(kind: WebDAVServer.Kind) throws {
    let server = try WebDAVServer(kind)
    _ = try oldMachine(of: server)
    let new = try newMachine(of: server)
    try new.ctl("cloud", "restore")

    try new.ctl("undo")

    let todos = try new.get("/todos")
    let entries = try new.records("/entries").map { $0["text"] }
    #expect(todos == [:])
    #expect(entries == ["only here"])
  }

  @Test(arguments: WebDAVServer.Kind.allCases)
  func aSpoiledCopyGivesWayToTheOneBefore(kind: WebDAVServer.Kind) throws {
    let server = try WebDAVServer(kind)
    _ = try oldMachine(of: server)
    let new = try newMachine(of: server)
    try server.spoilLargestCopy()

    let lines = try new.ctl("cloud", "restore").lines

    #expect(lines.first == "Restored 34 records.")
    #expect(lines.last?.contains("cannot be read") == true)
  }

  @Test(arguments: [
    "echo nonsense >$name", "echo '{\"vigil\":9}' >$name", "install -m 0 /dev/null $name",
  ])
  func aDeviceWithNoReadableCopyBlocksNoOther(spoiling: String) throws {
    let server = try WebDAVServer(.apache)
    _ = try oldMachine(of: server)
    try server.changeCopies("name=vigil-broken.0-1-29990101T000000Z.json; \(spoiling)")

    let lines = try server.newMachine(settings: Self.plain).ctl("cloud", "restore").lines

    #expect(lines.first == "Restored 35 records.")
    #expect(lines.last?.hasPrefix(#"Note: The copy "vigil-broken.0-1-2999"#) == true)
  }

  @Test func theLatestUploadWinsAfterARollback() throws {
    let server = try WebDAVServer(.apache)
    let machine = try server.newMachine(settings: Self.plain)
    try machine.addTodo("first")
    try machine.daemon.stop()
    try machine.shell("cp -r \(machine.data) earlier")
    try machine.start()
    for copy in 1...3 {
      try machine.addTodo("before the rollback \(copy)")
      try machine.ctl("cloud", "store")
    }
    try machine.daemon.stop()
    try machine.shell("rm -r \(machine.data); mv earlier \(machine.data)")
    try machine.start()
    try machine.addTodo("after")
    try machine.ctl("cloud", "store")

    let new = try server.newMachine(settings: Self.plain)
    try new.ctl("cloud", "restore")

    #expect(try new.todoTexts == ["after", "first"])
  }

  @Test func theLatestUploadWinsAfterAClockWasAhead() throws {
    let server = try WebDAVServer(.apache)
    let machine = try oldMachine(of: server, copies: 1)
    try server.changeCopies("for name in *; do mv $name ${name%-*}-29990101T000000Z.json; done")
    try machine.addTodo("latest")
    try machine.ctl("cloud", "store")

    let new = try server.newMachine(settings: Self.plain)
    try new.ctl("cloud", "restore")

    #expect(try new.todoTexts.contains("latest"))
  }

  @Test func aFastThatIsFinishedElsewhereIsFinishedByARestore() throws {
    let server = try WebDAVServer(.rclone)
    let first = try server.newMachine(settings: Self.plain)
    let second = try server.newMachine(settings: Self.plain)
    try first.shell("ctl send start 'at=3h ago'; ctl cloud store")
    let arrival = try second.ctl("cloud", "restore").output
    try first.shell("ctl send finish note=soup; ctl cloud store")

    let ending = try second.ctl("cloud", "restore").output

    #expect(arrival.contains("has arrived and goes on here."))
    #expect(ending.contains("is now finished by its record #1"))
    #expect(try second.get("/timers") == first.get("/timers"))
    #expect(try second.get("/history") == first.get("/history"))
  }

  @Test func undoingARestoreKeepsTheRecordThatWasThere() throws {
    let server = try WebDAVServer(.rclone)
    defer { withExtendedLifetime(server) {} }
    let machine = try server.newMachine(settings: Self.plain)
    try machine.shell("ctl send start; ctl send finish; ctl cloud store; ctl send save")

    try machine.shell("ctl cloud restore; ctl undo")

    #expect(try machine.records("/history").count == 1)
  }

  @Test(arguments: WebDAVServer.Kind.allCases)
  func copiesFromBeforeAWipeAreNotRotatedAway(kind: WebDAVServer.Kind) throws {
    let server = try WebDAVServer(kind)
    _ = try oldMachine(of: server)
    let new = try newMachine(of: server)
    try new.send(["batch": [["action": "wipe", "confirm": true], ["action": "start"]]])
    for _ in 1...3 {
      try new.ctl("cloud", "store")
    }

    let output = try new.ctl("cloud", "restore").output

    // The old machine's 35 records, and the entry that was wiped.
    #expect(output == "Restored 36 records.\n")
  }

  @Test(arguments: WebDAVServer.Kind.allCases)
  func aReloadedWrongPasswordIsReported(kind: WebDAVServer.Kind) throws {
    let server = try WebDAVServer(kind)
    let machine = try newMachine(of: server)
    let config = try machine.read(".config/vigil/config.ini")
    try machine.configure(config.replacing(WebDAVServer.password, with: "wrong"))

    let errors = try machine.ctl("cloud", "store", status: 1).errors

    #expect(errors.contains("HTTP 401"))
  }

  /// A machine whose newest copy has 35 records. Each copy before it has one to-do fewer.
  private func oldMachine(of server: WebDAVServer, copies: Int = 2) throws -> Sandbox {
    let machine = try server.newMachine(settings: Self.plain)
    try Workload.fill(machine, fasts: 20, todos: 10 - copies, entries: 5)
    for copy in 1...copies {
      try machine.send(["action": "todo.add", "text": "\(copy)"])
      try machine.ctl("cloud", "store")
    }
    return machine
  }

  /// A machine that has stored a copy with one entry in it.
  private func newMachine(of server: WebDAVServer) throws -> Sandbox {
    let machine = try server.newMachine(settings: Self.plain)
    try machine.send(["action": "entry.add", "text": "only here"])
    try machine.ctl("cloud", "store")
    return machine
  }
}
