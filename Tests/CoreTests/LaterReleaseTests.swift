import Testing

@testable import Core

/// Kinds and fields that only a later release knows are carried along.
struct LaterReleaseTests {
  private static let id = "00000000-0000-4000-8000-000000000001"
  private static let habits: JSON = ["a": ["name": "walk"], "b/c": ["name": "read"]]
  private static let lamp: JSON = ["status": "on"]

  let bench: Bench

  init() throws {
    bench = try Bench()
    let todo: JSON = [
      "id": Self.id.json, "text": "Bins", "tags": ["home"], "created": "2026-03-01T12:00:00Z",
      "colour": ["hue": 120],
    ]
    let export: JSON = [
      "vigil": 1, "todos": JSON.null.with(Self.id, todo), "habits": Self.habits, "lamp": Self.lamp,
    ]
    try bench.importing(export.description)
  }

  @Test func theImportSaysWhatItDoesNotKnow() {
    let remarks = bench.outcome.result.value.json["remarks"].description
    for name in ["colour", "habits", "lamp"] {
      #expect(remarks.contains(name))
    }
  }

  @Test func anExportGivesThemBack() throws {
    #expect(try export["habits"] == Self.habits)
    #expect(try export["lamp"] == Self.lamp)
    #expect(try colour == ["hue": 120])
  }

  @Test func importingAgainChangesNothing() throws {
    try bench.importing(bench.exportText)
    #expect(!bench.outcome.isRevision)
  }

  @Test func aFieldOutlastsEditsAndTheirUndoing() throws {
    try bench.send("todo.update", ["id": 1, "completed": true])
    try bench.send("tag.rename", ["name": "home", "to": "house"])
    try bench.undo()
    try bench.send("todo.remove", ["id": 1])
    try bench.undo()
    #expect(try colour == ["hue": 120])
  }

  @Test func aWipeRemovesThemAndUndoBringsThemBack() throws {
    let before = try export
    try bench.send("wipe", ["confirm": true])
    #expect(try export == JSON(parsing: Bench().exportText))
    try bench.undo()
    #expect(try export == before)
  }

  @Test(arguments: ["todo", "Todos", "counters", "local.keys"])
  func aMisspeltPartOrBookkeepingIsStillRefused(name: String) throws {
    let refusal = try bench.refusal("import", ["records": JSON.null.with(name, Self.habits)])
    #expect(refusal.message.hasPrefix("The state has no part"))
  }

  @Test func anExportHasEveryKindOfUserDataAlsoWhileItIsEmpty() throws {
    let export = try JSON(parsing: Bench().exportText)
    let parts = [
      "timers", "history", "plan", "restDays", "todos", "filter", "entries", "measurements", "tags",
      "weather", "cloud",
    ]
    #expect(export.object?.keys == ["vigil"] + parts)
  }

  @Test func aCloudCopyImportsAsAnExport() throws {
    try bench.send("adjust", ["goal": "18h"])
    let copy = try JSON(
      parsing: String(decoding: Archive.cloudCopy(of: bench.state), as: UTF8.self))
    #expect(copy["local.changes"].object != nil)
    let fresh = try Bench()
    try fresh.send("import", ["records": copy])
    #expect(fresh.state.fast.goal == 18 * 3600)
    #expect(try JSON(parsing: fresh.exportText)["local.changes"].isNull)
  }

  @Test func theQuietChangesOfRelease2sCloudCopyAreRead() throws {
    let copy: JSON = [
      "vigil": 1,
      "cloud": ["status": "stored", "changes": ["timers/fast": "2026-03-01T10:00:00Z"]],
    ]
    let changes = try Archive.contents(ofCloudCopy: copy).quietChanges
    #expect(try changes == ["timers/fast": Instant("2026-03-01T10:00:00Z")])
  }

  @Test func laterBookkeepingIsNamedSoThatNoReleaseExportsIt() {
    let ofRelease1 = ["counters", "marks", "wiped", "reminders", "shares", "notices"]
    let bookkeeping = Catalog.vigil.types.filter { !$0.isLogged }.map { $0.kind }
    #expect(Set(bookkeeping.filter { !$0.hasPrefix(Catalog.localPrefix) }) == Set(ofRelease1))
  }

  private var export: JSON {
    get throws { try JSON(parsing: bench.exportText) }
  }

  private var colour: JSON {
    get throws { try export["todos"][Self.id]["colour"] }
  }
}
