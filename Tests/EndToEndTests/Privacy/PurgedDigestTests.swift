import Core
import Harness
import Testing

/// After a purge nothing in the ledger confirms a guess, and what was removed still stays away.
struct PurgedDigestTests {
  private static let tag = "clinic"
  private static let digests = [tag, tag.json.description].map(\.unkeyedDigest)

  let machines: Machines
  var a: Sandbox { machines.a }
  var b: Sandbox { machines.b }

  init() throws {
    machines = try Machines.joined { a, _ in
      try a.shell("ctl todo add Kept +home +clinic; ctl todo add Gone +clinic; ctl todo add Later")
    }
    try b.ctl("todo", "edit", "3", "+clinic")
    try machines.exchange()
  }

  @Test func aMachineThatWasAwayFollowsAndBringsNothingBack() throws {
    #expect(try tracesOnA.count == 3)
    try a.shell("ctl todo rm 2; ctl send tag.remove name=clinic; ctl send purge confirm=true")
    #expect(try tracesOnA == [])

    try b.ctl("todo", "add", "New", "+garden")
    try machines.exchange()
    // The target loses its files, so each machine writes all that it knows.
    try a.shell("rm \(machines.target)/*.vigil")
    try b.ctl("sync", "now")
    try machines.exchange()

    #expect(try tracesOnA == [])
    #expect(
      try machines.values("tags", of: "/todos").map(\.description).sorted() == [
        #"["garden"]"#, #"["home"]"#, "[]",
      ])
    #expect(try machines.agreed { try $0.get("/tags").object?.keys } == ["garden", "home"])
    #expect(try machines.conflictReasons == [])
  }

  @Test(arguments: [true, false])
  func thePurgedTagCanBeUsedAgain(onPurgingMachine: Bool) throws {
    try a.shell("ctl send tag.remove name=clinic; ctl send purge confirm=true")
    try (onPurgingMachine ? a : b).shell("ctl sync now; ctl send tag.add name=clinic")
    try machines.exchange()
    try (onPurgingMachine ? b : a).ctl("todo", "edit", "2", "+clinic")
    try machines.exchange()

    #expect(try machines.agreed { try $0.get("/tags").object?.keys } == ["clinic", "home"])
    #expect(try machines.values("tags", of: "/todos").contains(["clinic"]))
  }

  /// The name and the digests that are in any file of A's.
  private var tracesOnA: [String] {
    get throws { try ([Self.tag] + Self.digests).filter { try !a.files(containing: $0).isEmpty } }
  }
}

extension String {
  /// As `docs/reference/sync-format.md` describes it, which anyone can work out.
  var unkeyedDigest: String { String(Identifier.derived(from: self).suffix(12)) }
}
