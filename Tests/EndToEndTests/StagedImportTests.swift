import Client
import Core
import Harness
import Testing

/// An import may come in parts, which a connection stages until its last request commits them.
struct StagedImportTests {
  private static let commit: JSON = ["action": "import"]

  let sandbox: Sandbox
  let connection: Connection

  init() throws {
    sandbox = try Sandbox()
    connection = try sandbox.connect()
  }

  @Test func anImportLargerThanALineIsOneChange() throws {
    // A line may have 16 MiB, and these come to 20 MB.
    let note = String(repeating: "n", count: 200_000)
    let fasts = Workload.csv(fasts: 100).lines.dropFirst().dropLast()
    let rows = fasts.map { fast in "\(fast),\(note)\n" }
    let table = "start,end,goal,note\n" + rows.joined()

    let result = try sandbox.ctl("import", "--json", "-", input: table).json

    #expect(result["added"] == 100)
    let rev = try sandbox.rev
    #expect(rev == 1)
    try sandbox.ctl("undo")
    try expectEmptyStore()
  }

  @Test(arguments: [["tags": 1], JSON.null])
  func aRefusedPartSpoilsTheWholeImport(records: JSON) throws {
    let replies = try connection.pipeline([
      part(withTag: "a"),
      ["action": "import", "more": true, "records": records],
      Self.commit,
    ])

    #expect(replies[0]["ok"] == true)
    #expect(replies[1]["error"]["code"] == "invalid_argument")
    #expect(replies[2] == replies[1])
    try expectEmptyStore()
  }

  @Test func partsOutliveADryRun() throws {
    try connection.request(part(withTag: "a"))

    try connection.request(["action": "import", "dryRun": true])
    try expectEmptyStore()
    try connection.request(Self.commit)

    let tags = try tagNames()
    #expect(tags == ["a"])
  }

  @Test(
    arguments: [
      (["action": "import", "ifRev": 9], "conflict"),
      (["action": "import", "colour": "red"], "invalid_argument"),
      (["action": "import", "dryRun": true, "ifRev": 9], "conflict"),
    ] as [(JSON, String)])
  func partsOutliveARefusedCommit(badCommit: JSON, code: String) throws {
    try connection.request(part(withTag: "a"))

    let replies = try connection.pipeline([badCommit])
    #expect(replies[0]["error"]["code"].string == code)
    try expectEmptyStore()
    try connection.request(Self.commit)

    let tags = try tagNames()
    #expect(tags == ["a"])
  }

  @Test func morePartsCanFollowADryRunAndARefusal() throws {
    let replies = try connection.pipeline([
      part(withTag: "a"),
      ["action": "import", "dryRun": true],
      ["action": "import", "ifRev": 9],
      part(withTag: "b"),
      Self.commit,
    ])

    #expect(replies[3]["result"] == ["staged": 2])
    let tags = try tagNames()
    #expect(tags == ["a", "b"])
  }

  @Test func aCommitUsesUpItsParts() throws {
    try connection.request(part(withTag: "a"))
    try connection.request(Self.commit)
    try connection.request(["action": "undo"])

    try connection.request(Self.commit)

    try expectEmptyStore()
  }

  @Test func anotherConnectionCannotCommitTheParts() throws {
    try connection.request(part(withTag: "a"))
    try sandbox.send(Self.commit)
    try expectEmptyStore()
  }

  private func part(withTag name: String) -> JSON {
    let tags: JSON = [name: ["name": name.json]]
    return ["action": "import", "more": true, "records": ["tags": tags]]
  }

  private func tagNames() throws -> [JSON] {
    try sandbox.records("/tags").map { $0["name"] }
  }

  private func expectEmptyStore(sourceLocation: SourceLocation = #_sourceLocation) throws {
    let state = try sandbox.get("")
    #expect(state == State().json, sourceLocation: sourceLocation)
  }
}
