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

  /// Release 1 refuses any other part, so a later kind must be left out of an export while empty.
  @Test func theExportOfNothingNewHasOnlyThePartsOfRelease1() throws {
    let export = try JSON(parsing: Bench().exportText)
    let parts = ["timers", "history", "todos", "filter", "entries", "tags", "weather", "cloud"]
    #expect(export.object?.keys == ["vigil"] + parts)
    #expect(export["vigil"] == 1)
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
