import Core
import Harness
import Testing

/// Cloud copies are encrypted, and their owner can always open them.
struct CloudSealTests {
  private static let secret = "my-secret"

  let server: WebDAVServer
  let machine: Sandbox

  init() throws {
    server = try WebDAVServer(.apache)
    machine = try server.newMachine()
    try machine.addTodo(Self.secret)
  }

  @Test func theFirstStoreShowsTheCodeThatOpensTheCopy() throws {
    let first = try machine.ctl("cloud", "store").output
    let second = try machine.ctl("cloud", "store").output
    let code = try machine.cloudCode

    #expect(first.contains(code))
    #expect(!second.contains(code))
    #expect(try server.copies(containing: Self.secret) == [])
    #expect(try restoredTexts(code: code) == [Self.secret])
  }

  @Test(arguments: [
    ("", "is encrypted with a key that is not here"), ("salt", "not a join code or a recovery"),
    (String(repeating: "0", count: 64), "That code opens no copy"),
  ])
  func withoutTheRightCodeNothingIsRestoredOrKept(code: String, reason: String) throws {
    try machine.ctl("cloud", "store")
    let new = try server.newMachine()

    let errors = try new.ctl("cloud", "restore", input: code, status: 1).errors

    #expect(errors.contains(reason))
    #expect(try new.shell("find \(new.data) -name '*.key'").lines == [])
  }

  @Test func aCodeIsAskedForOnlyOnce() throws {
    try machine.ctl("cloud", "store")
    let new = try server.newMachine()
    try new.ctl("cloud", "restore", input: machine.cloudCode)
    try machine.shell("ctl todo add Later; ctl cloud store")

    #expect(try new.ctl("cloud", "restore").output == "Restored 1 record.\n")
  }

  @Test func aMachineThatWasRestoredGoesOnWithTheSameCode() throws {
    try machine.ctl("cloud", "store")
    let code = try machine.cloudCode
    let new = try server.newMachine()
    try new.ctl("cloud", "restore", input: code)

    try new.shell("ctl todo add Later; ctl cloud store")

    #expect(try restoredTexts(code: code).sorted() == ["Later", Self.secret])
  }

  @Test func aJoinCodeFromARestoreIsNeverUsedAgainAfterARekey() throws {
    let target = machine.root + "/Sync"
    let oldCode = try machine.setUpSync(at: target)
    try machine.ctl("cloud", "store")
    let new = try server.newMachine()
    try new.ctl("cloud", "restore", input: oldCode)
    try new.joinSync(at: target, code: oldCode)

    try new.shell("ctl sync rekey; ctl sync leave")

    try eventually { try new.cloudCode != oldCode }
  }

  @Test func aRestoreWithTheCodeReplacesADamagedRecoveryKey() throws {
    try machine.ctl("cloud", "store")
    let code = try machine.cloudCode
    let new = try server.newMachine()
    try new.write("garbled", to: ".local/share/vigil/cloud/recovery.key")

    try new.ctl("cloud", "restore", input: code)

    #expect(try new.todoTexts == [Self.secret])
    #expect(try new.cloudCode == code)
  }

  @Test func aRestoreLeavesTheCodeThatTheUserKeepsForThisMachine() throws {
    let other = try server.newMachine()
    let own = try other.cloudCode
    try machine.ctl("cloud", "store")

    try other.ctl("cloud", "restore", input: machine.cloudCode)

    #expect(try other.cloudCode == own)
  }

  @Test func theDayShowsAFailedCopyUntilOneIsStored() throws {
    try machine.ctl("config", "set", "cloud.password", "wrong")
    try machine.ctl("cloud", "store", status: 1)
    #expect(try machine.ctl("today").output.contains("No cloud copy was stored"))

    try machine.ctl("config", "set", "cloud.password", WebDAVServer.password)
    try machine.ctl("cloud", "store")

    #expect(try !machine.ctl("today").output.contains("cloud"))
    #expect(try machine.shell("ctl doctor || true").output.contains("last copy stored today"))
  }

  @Test func aCopyWithoutItsKeyHoldsUpNoOther() throws {
    try machine.ctl("cloud", "store")
    try server.newMachine(settings: "encrypt = no").shell("ctl todo add Plain; ctl cloud store")

    let lines = try server.newMachine().ctl("cloud", "restore").lines

    #expect(lines.first == "Restored 1 record.")
    #expect(lines.last?.contains("It needs the recovery code") == true)
  }

  @Test func anAlteredCopyGivesWayToTheOneBefore() throws {
    try machine.shell("ctl cloud store; ctl todo add Later; ctl cloud store")
    try server.spoilLargestCopy()
    #expect(try restoredTexts(code: machine.cloudCode) == [Self.secret])
  }

  @Test func anAutomaticCopyWaitsUntilItsCodeHasBeenShown() throws {
    let waiting = try server.newMachine(settings: "auto = 1s")
    try waiting.addTodo(Self.secret)
    try waiting.waitFor("/cloud/status", toBe: "failed")
    try waiting.restart()

    #expect(try server.copies() == [])
    #expect(try waiting.ctl("doctor", status: 1).output.contains("ctl cloud code"))
    #expect(try waiting.connect().query("health")["notifications"]["waiting"] == 1)

    let code = try waiting.cloudCode
    try waiting.waitFor("/cloud/status", toBe: "stored")
    #expect(try waiting.connect().query("health")["notifications"]["waiting"] == 0)
    #expect(try restoredTexts(code: code) == [Self.secret])
  }

  @Test func plainCopiesAreSealedOnceTheCodeIsKnown() throws {
    let upgraded = try server.newMachine(settings: "encrypt = no")
    try upgraded.addTodo(Self.secret)
    try upgraded.shell("ctl cloud store; ctl send wipe confirm=true; ctl todo add Later")
    try upgraded.shell("ctl cloud store; ctl config unset cloud.encrypt")

    // A script has shown the code to nobody.
    try upgraded.ctl("send", "cloud.store")
    try upgraded.waitFor("/cloud/status", toBe: "stored")
    #expect(try server.copies(containing: Self.secret).count == 1)
    #expect(try upgraded.ctl("cloud").output.contains("ctl cloud code"))

    try upgraded.ctl("cloud", "store")
    #expect(try server.copies().allSatisfy { $0.hasSuffix(".sealed") })
    #expect(try server.trashCount() == 0)
    #expect(try restoredTexts(code: upgraded.cloudCode).sorted() == ["Later", Self.secret])
  }

  @Test func aPlainAutomaticCopyAsksForItsCodeWithoutAChange() throws {
    let upgraded = try server.newMachine(settings: "auto = 1h\nencrypt = no")
    try upgraded.shell("ctl todo add \(Self.secret); ctl cloud store")
    try upgraded.daemon.stop()
    try upgraded.ctl("config", "unset", "cloud.encrypt")

    try upgraded.start()
    try eventually { try upgraded.get("/cloud")["isCodeUnseen"] == true }
    _ = try upgraded.cloudCode

    try upgraded.waitFor("/cloud/status", toBe: "stored")
    try eventually { try server.copies(containing: Self.secret).isEmpty }
  }

  @Test func aStoreThatSyncsUsesItsJoinCode() throws {
    let code = try machine.setUpSync(at: machine.root + "/Sync")
    try machine.ctl("cloud", "store")
    #expect(try machine.cloudCode == code)
    #expect(try restoredTexts(code: code) == [Self.secret])
  }

  @Test(arguments: ["rekey", "leave"])
  func copiesStayReadableAfterSyncChangesItsKey(verb: String) throws {
    let oldCode = try machine.setUpSync(at: machine.root + "/Sync")
    try machine.shell("ctl cloud store; ctl todo rm 1; ctl todo add Later")
    let oldCopy = try server.copies()[0]

    #expect(try machine.ctl("sync", verb).output.contains("cloud copies"))
    try machine.ctl("cloud", "restore", "--deleted")
    #expect(try machine.todoTexts.contains(Self.secret))

    let code = try machine.ctl("cloud", "store", "--json").json["code"].string ?? oldCode
    #expect(code != oldCode)
    let resealed = try #require(server.copies().first { $0.hasPrefix(oldCopy.dropLast(24)) })
    #expect(try restoredTexts(code: code, copy: [resealed]) == [Self.secret])
    try server.newMachine().ctl("cloud", "restore", input: oldCode, status: 1)
  }

  /// What a new machine has after a restore.
  private func restoredTexts(code: String, copy: [String] = []) throws -> [String] {
    let new = try server.newMachine()
    try new.run(["ctl", "cloud", "restore"] + copy, input: code)
    return try new.todoTexts
  }
}

extension Sandbox {
  var cloudCode: String { get throws { try ctl("cloud", "code").output.trimmed } }
}
