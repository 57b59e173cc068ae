import Core
import Harness
import Testing

/// What `ctl import` says that it did.
struct ImportReportTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func eachKindIsCountedByItself() throws {
    let report = try sandbox.ctl("import", "--json", Self.sample("zero-with-weights.json")).json
    let one: JSON = ["added": 1, "duplicates": 0, "skipped": 0, "overlaps": 0]
    #expect(report["added"] == 2)
    #expect(report["kinds"] == ["history": one, "measurements": one])
  }

  @Test func theNotesHaveAllThatTheTextNames() throws {
    let path = Self.sample("zero-biodata.json")
    let notes = try [String](json: sandbox.ctl("import", "--dry-run", "--json", path).json["notes"])
    let text = try sandbox.ctl("import", path).output
    #expect(notes.contains { $0.contains("active_minutes_data") })
    #expect(notes.allSatisfy(text.contains))
  }

  @Test func aFileWithNoReadableRowExitsWith1() throws {
    let run = try sandbox.ctl("import", "--json", "-", input: "start,end\nsoon,later", status: 1)
    #expect(try run.json["skipped"] == 1)
    #expect(run.errors == "ctl: Nothing in standard input could be imported.\n")
  }

  @Test func manyRowsWithOneReasonShareALine() throws {
    let rows = (1...20).map { "2025-03-\($0.padded(2)),\($0 == 1 ? 81 : 0)" }
    let run = try sandbox.ctl(
      "import", "-", input: "date,weight (kg)\n" + rows.joined(separator: "\n"))
    #expect(run.lines.count { $0.hasPrefix("Skipped") } == 1)
    #expect(run.output.contains("line 3 and 18 more like it"))
  }

  @Test func matchesCanBeListed() throws {
    try sandbox.ctl("import", Self.sample("zero-old.csv"))
    let run = try sandbox.ctl("import", "--matches", Self.sample("zero-new.json"))
    #expect(run.lines.last == "Already there: 2025-05-13 20:00 to 2025-05-14 12:30 is #1.")
  }

  @Test func aMatchIsRememberedAcrossARestart() throws {
    try sandbox.ctl("import", Self.sample("zero-old.csv"))
    try sandbox.ctl("import", Self.sample("zero-new.json"))
    try sandbox.ctl("history", "edit", "last", "--end", "13:00")
    try sandbox.restart()
    #expect(try sandbox.ctl("import", "--json", Self.sample("zero-new.json")).json["added"] == 0)
  }

  @Test func aNamedZoneHasItsClockChangesAndLeavesTheUsersAlone() throws {
    let table = """
      start,end,zone
      2025-03-08 20:00,2025-03-09 12:00,america/new_york
      2025-03-10 20:00,2025-03-11 12:00,
      2025-03-12 20:00,2025-03-13 12:00,../../../etc/localtime
      """
    try sandbox.ctl("import", "-", input: table)
    let fasts = try [JSON](json: sandbox.ctl("history", "--json").json)
    #expect(fasts.map { $0["start"] } == ["2025-03-09T01:00:00Z", "2025-03-10T19:00:00Z"])
    #expect(fasts.map { $0["length"] } == [54000, 57600])
  }

  @Test func aDatabaseIsRefusedWithTheWayOut() throws {
    let run = try sandbox.shell(
      "sqlite3 tasks.db 'CREATE TABLE t(a)'; ctl import tasks.db", status: 1)
    #expect(run.errors.contains("task export"))
  }

  private static func sample(_ name: String) -> String {
    Project.root + "/Tests/Fixtures/Imports/" + name
  }
}
