import Core
import Harness
import Testing

/// Storing and restoring the cloud copy, against real WebDAV servers.
struct CloudTests {
  @Test(arguments: WebDAVServer.Kind.allCases)
  func aMachineKeepsThreeCopies(kind: WebDAVServer.Kind) throws {
    let server = try WebDAVServer(kind)
    _ = try oldMachine(of: server, copies: 5)
    let copies = try server.copies()
    #expect(copies.count == 3)
  }

  @Test(arguments: WebDAVServer.Kind.allCases)
  func anEmptyStoreIsNotCopied(kind: WebDAVServer.Kind) throws {
    let server = try WebDAVServer(kind)
    let errors = try server.newMachine().ctl("cloud", "store", status: 1).errors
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

    let output = try new.ctl("cloud", "restore").output

    #expect(output == "Restored 34 records.\n")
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
    let machine = try server.newMachine()
    try Workload.fill(machine, fasts: 20, todos: 10 - copies, entries: 5)
    for copy in 1...copies {
      try machine.send(["action": "todo.add", "text": "\(copy)"])
      try machine.ctl("cloud", "store")
    }
    return machine
  }

  /// A machine that has stored a copy with one entry in it.
  private func newMachine(of server: WebDAVServer) throws -> Sandbox {
    let machine = try server.newMachine()
    try machine.send(["action": "entry.add", "text": "only here"])
    try machine.ctl("cloud", "store")
    return machine
  }
}
