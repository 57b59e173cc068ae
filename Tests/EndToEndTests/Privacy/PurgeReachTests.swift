import Core
import Harness
import Testing

/// What a purge asks about first, and what it says of the places that it could not erase.
struct PurgeReachTests {
  private static let secret = "my-secret"

  @Test func aDraftIsNamedAndStaysUnlessItIsDiscarded() throws {
    let sandbox = try Sandbox(starts: false)
    try sandbox.ctl("journal", "add", Self.secret, status: 3)
    try sandbox.start()
    try expectQuestion(on: sandbox, naming: "1 unsent draft (\(sandbox.data)/drafts/")
  }

  @Test func aSetAsideRowIsNamedAndStaysUnlessItIsDiscarded() throws {
    let sandbox = try Sandbox()
    try sandbox.addTodo("kept")
    try sandbox.setRowAside(holding: Self.secret)
    try expectQuestion(on: sandbox, naming: "1 row set aside as unreadable (entries)")
  }

  @Test(arguments: [true, false])
  func aConflictIsNamedAndStaysUnlessItIsDiscarded(hasLeft: Bool) throws {
    let machines = try Machines.joined { a, _ in try a.addTodo("milk") }
    try machines.a.ctl("todo", "edit", "1", Self.secret)
    try machines.b.ctl("todo", "edit", "1", "oat milk")
    try machines.exchange()
    let id = try String(json: machines.a.conflicts[0]["id"])
    if hasLeft { try machines.a.ctl("sync", "leave") }
    try expectQuestion(on: machines.a, naming: "1 open conflict (\(id))")
  }

  @Test func aCloudThatIsAwayIsNamedAndErasedWhenItIsBack() throws {
    let server = try WebDAVServer(.apache)
    let machine = try server.newMachine(settings: "encrypt = no")
    try machine.shell("ctl todo add kept; ctl todo add \(Self.secret); ctl cloud store")
    try machine.shell("ctl todo rm 2; ctl config set cloud.password wrong")

    let output = try machine.ctl("send", "purge", "confirm=true").output
    #expect(output.hasPrefix("The past is erased on this machine."))
    #expect(output.contains("Not erased yet:\n- This machine's cloud copies: 127.0.0.1"))

    try machine.restart()
    try machine.ctl("config", "set", "cloud.password", WebDAVServer.password)
    try eventually { try machine.connect().query("purge")["pending"] == [] }
    #expect(try server.copies().count == 1)
    #expect(try server.copies(containing: Self.secret) == [])
  }

  @Test func copiesFromAnEarlierStoreOfRelease2AreErasedAndTheCodeIsMentioned() throws {
    let server = try WebDAVServer(.apache)
    let machine = try server.newMachine(settings: "encrypt = no")
    try machine.shell("ctl todo add kept; ctl todo add \(Self.secret); ctl cloud store")
    try machine.shell("ctl todo rm 2; ctl config unset cloud.encrypt; rm -r \(machine.data)/cloud")
    try machine.setRowAside(holding: "")

    let output = try machine.ctl("send", "purge", "confirm=true", "discard=true").output

    #expect(try server.copies().map { $0.hasSuffix(".sealed") } == [true])
    #expect(output.contains(#""ctl cloud code" shows the code"#))
  }

  @Test func theKeyOfASyncThatWasLeftGoesWithTheLastCopyUnderIt() throws {
    let server = try WebDAVServer(.apache)
    defer { withExtendedLifetime(server) {} }
    let machine = try server.newMachine()
    let code = try machine.setUpSync(at: machine.root + "/Sync")
    try machine.shell("ctl start; ctl cloud store; ctl sync leave")
    #expect(try machine.files(containing: code).count == 1)

    try machine.ctl("send", "purge", "confirm=true")

    #expect(try machine.files(containing: code) == [])
  }

  @Test func noStampKeepsTheEndOfARemovedFast() throws {
    let end = try Instant(json: "2025-03-02T12:37:00Z")
    let machines = try Machines.joined { a, _ in
      try a.ctl("history", "add", "2025-03-01 20:00", end.description, "--note", "Fine")
    }
    #expect(try !machines.a.files(containing: String(end.seconds)).isEmpty)

    try machines.a.shell("ctl history rm 1; ctl send purge confirm=true")
    try machines.exchange()

    #expect(try machines.a.files(containing: String(end.seconds)) == [])
    #expect(try machines.hoursFasted == [])
  }

  @Test func anotherDevicesCopiesStayAndAreCounted() throws {
    let server = try WebDAVServer(.apache)
    try server.newMachine().shell("ctl start; ctl cloud store")
    let theirs = try server.copies()
    let machine = try server.newMachine()
    try machine.shell("ctl start; ctl cloud store; ctl send wipe confirm=true")

    let output = try machine.ctl("send", "purge", "confirm=true").output

    #expect(try server.copies() == theirs)
    #expect(output.contains("1 copy in the cloud folder from other devices"))
  }

  @Test func aSyncThatWaitsAndItsOtherMachinesAreNamed() throws {
    let machines = try Machines.joined()
    let output = try machines.a.ctl("send", "purge", "confirm=true").output
    #expect(output.contains("- The files in \(machines.target): they go with the next"))
    #expect(output.contains("Purge there too."))
  }

  @Test func anUndoneWipeCanJoinAgainWithTheKeyThatWasKept() throws {
    let machines = try Machines.joined { a, _ in try a.addTodo("milk") }
    #expect(try machines.a.ctl("send", "wipe", "confirm=true").output.contains("left the sync"))
    try machines.a.restart()
    try machines.a.shell("ctl undo; ctl todo add salt")

    let advice = try machines.a.ctl("sync").output.split(separator: "\"")
    try machines.a.shell(String(#require(advice.first { $0.contains(" < ") })))
    try machines.exchange()

    #expect(try machines.agreed { try $0.todoTexts.sorted() } == ["milk", "salt"])
  }

  @Test func aPurgeAfterAWipeRemovesTheKeyAndNamesTheTarget() throws {
    let machines = try Machines.joined { a, _ in try a.addTodo("milk") }
    try machines.a.ctl("send", "wipe", "confirm=true")

    let output = try machines.a.ctl("send", "purge", "confirm=true").output

    #expect(output.contains("The files in \(machines.target), which this machine has left"))
    try eventually { try machines.a.files(containing: machines.code).isEmpty }
  }

  private func expectQuestion(on sandbox: Sandbox, naming what: String) throws {
    let errors = try sandbox.ctl("send", "purge", "confirm=true", status: 1).errors
    #expect(errors.contains(what))
    #expect(try !sandbox.files(containing: Self.secret).isEmpty)

    try sandbox.ctl("send", "purge", "confirm=true", "discard=true")
    #expect(try sandbox.files(containing: Self.secret) == [])
  }
}

extension Sandbox {
  /// Has the daemon find a row that it cannot read.
  func setRowAside(holding text: String) throws {
    try daemon.stop()
    let insert = "INSERT INTO records (kind, key, body) VALUES ('entries', 'x', '{\(text)')"
    try run(["sqlite3", database, insert])
    try start()
  }
}
