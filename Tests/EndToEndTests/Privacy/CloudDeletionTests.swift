import Core
import Harness
import Testing

/// What a restore does with records that have been deleted since their copy was stored.
struct CloudDeletionTests {
  let server: WebDAVServer
  let machine: Sandbox

  init() throws {
    server = try WebDAVServer(.apache)
    machine = try server.newMachine(settings: Machines.offline)
    try machine.shell("ctl todo add Kept; ctl todo add Gone +private; ctl cloud store")
  }

  @Test func aMistakenDeletionOutlastsManyUploads() throws {
    try machine.ctl("todo", "rm", "2")
    for number in 1...5 {
      try machine.shell("ctl journal add \(number); ctl cloud store")
    }
    let oldest = try String(
      json: machine.ctl("cloud", "list", "--json").jsonLines[0].array?[0]["name"] ?? .null)

    try machine.ctl("cloud", "restore", oldest, "--deleted")

    #expect(try machine.todoTexts.sorted() == ["Gone", "Kept"])
  }

  @Test func aDayChoosesTheLastCopyUpToIt() throws {
    try server.changeCopies("name=$(ls); mv $name ${name%-*}-20250301T120000Z.${name#*Z.}")
    try machine.shell("ctl todo rm 2; ctl cloud store")

    try machine.ctl("cloud", "restore", "2025-02-28", status: 1)
    let output = try machine.ctl("cloud", "restore", "2025-03-02", "--deleted").output

    #expect(output == "Restored 1 record.\n")
  }

  @Test(arguments: ["ctl todo rm 2", "ctl undo"])
  func whatWasDeletedIsCountedAndLeft(deletion: String) throws {
    try machine.shell(deletion + "; ctl send tag.replace tags=other")

    let lines = try machine.ctl("cloud", "restore").lines

    #expect(lines[1].hasPrefix("Left out 1 record that had been deleted."))
    #expect(try machine.todoTexts == ["Kept"])
    #expect(try machine.get("/tags").object?.keys == ["other"])
  }

  @Test func whatAnUndoneRestoreHadBroughtBackIsDeletedAgain() throws {
    try machine.shell("ctl todo rm 2; ctl cloud restore --deleted; ctl undo")
    #expect(try machine.ctl("cloud", "restore", "--json").json["deleted"] == 1)
  }

  @Test func aCancelledFastDoesNotRunAgain() throws {
    try machine.shell("ctl start; ctl cloud store; ctl cancel")
    #expect(try machine.ctl("cloud", "restore", "--json").json["deleted"] == 1)
    #expect(try machine.get("/timers/fast/phase") == "idle")
  }

  @Test(arguments: [
    "ctl send wipe confirm=true", "ctl todo rm 2; ctl undo; ctl send wipe confirm=true",
  ])
  func aWipeIsNoDeletion(commands: String) throws {
    try machine.shell(commands + "; ctl cloud restore; ctl undo; ctl cloud restore")
    #expect(try machine.todoTexts.sorted() == ["Gone", "Kept"])
  }

  @Test func whatAnotherMachineDeletedAndPurgedStaysGoneOnBoth() throws {
    let target = machine.root + "/Sync"
    let other = try Sandbox(config: Machines.offline)
    try other.joinSync(at: target, code: machine.setUpSync(at: target))
    try other.shell("ctl todo rm 2; ctl send purge confirm=true; ctl sync now")

    try machine.shell("ctl sync now; ctl cloud restore; ctl sync now")
    try other.ctl("sync", "now")

    #expect(try machine.get("/cloud/deleted") == 1)
    #expect(try [machine, other].map { try $0.todoTexts } == [["Kept"], ["Kept"]])
  }
}
