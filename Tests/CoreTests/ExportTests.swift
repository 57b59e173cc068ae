import Formats
import Testing

@testable import Core

/// What is exported from one store is imported into another.
struct ExportTests {
  private static let awkwardNotes: [String] = ["=1+1", "+a", "-a", "@a", "'=a", "a,\"b\"\nc"]

  private let bench: Bench
  private let other: Bench

  init() throws {
    bench = try Bench(at: "2026-12-25 12:00")
    other = try Bench(at: "2026-12-25 12:00")
  }

  // MARK: JSON

  @Test func jsonLosesNothingInAnotherZone() throws {
    for name in ["zero-biodata.json", "taskwarrior.json", "journal.jrnl"] {
      try bench.importing(importSample(name))
    }
    try bench.send("todo.remove", ["id": 2])
    try bench.send("start", ["goal": "20h"])
    try bench.send("tag.add", ["name": "unused"])
    try bench.send("todo.filter", ["filter": "active"])
    let export = Archive.export(bench.state)

    other.zone = Zone { _ in -8 * Length.hour }
    try other.importing(String(decoding: export, as: UTF8.self))
    #expect(other.state == bench.state)
  }

  @Test func aNumberComesBackOnlyToItsOwnRecord() throws {
    let stranger = try Bench()
    try stranger.send("todo.add", ["text": "theirs"])
    try bench.send("todo.add", ["text": "mine"])
    let ownExport = bench.state.json.description
    try bench.send("wipe", ["confirm": true])

    try bench.importing(stranger.state.json.description)
    try bench.importing(ownExport)
    #expect(try bench.state.find(Item.self, RecordReference("#1")).text == "mine")
    #expect(try bench.state.find(Item.self, RecordReference("2")).text == "theirs")
  }

  // MARK: todo.txt

  @Test func todoTextIsTheSameAfterARoundTrip() throws {
    let text = try exportAwkwardTodos()
    try other.importing(text)
    #expect(try other.export.todoText == text)
  }

  @Test func todoTextKeepsEveryText() throws {
    try other.importing(exportAwkwardTodos())
    #expect(try todoTexts(in: other) == todoTexts(in: bench))
  }

  @Test func todoTextKeepsATagInsideItsSentence() throws {
    #expect(try exportAwkwardTodos().contains("Call +mom about k:v @phone rec:1w"))
  }

  @Test func todoTextAddsNothingToItsOwnStore() throws {
    let text = try exportAwkwardTodos()
    #expect(try bench.importing(text).result["added"] == 0)
  }

  // MARK: CSV

  @Test(arguments: awkwardNotes, ["=", "+", "-", "@"])
  func noCellBeginsLikeAFormula(note: String, sign: String) throws {
    try addFast(note: note)
    #expect(try !bench.export.csv.contains("," + sign))
  }

  @Test(arguments: awkwardNotes)
  func aFastComesBackFromCSV(note: String) throws {
    try addFast(note: note)
    try other.importing(bench.export.csv)
    let original = try #require(bench.state.lastFast)
    let copy = try #require(other.state.lastFast)
    #expect(copy.json.with("id", nil) == original.json.with("id", nil))
  }

  // MARK: Helpers

  /// Adds the samples, and texts that todo.txt would misread if they were written as they are.
  private func exportAwkwardTodos() throws -> String {
    try bench.importing(importSample("todo.txt"))
    try bench.importing(importSample("taskwarrior.json"))
    try bench.importing("Call +mom about rec:1w @phone k:v\nsame\nsame")
    let texts = [
      "x marks", "(A) no", "two\nlines", "+1 to 50% due:2026-01-01", "a  b enc:percent", "+only",
      "@a%25", "no rule rec:1w", "no threshold t:2026-01-01",
    ]
    for text in texts {
      try bench.send("todo.add", ["text": text.json, "tags": ["with space"]])
    }
    return try bench.export.todoText
  }

  private func todoTexts(in store: Bench) throws -> [JSON] {
    let todos = try #require(try store.query("todos", ["blocked": "included"]).array)
    return todos.map { $0["text"] }
  }

  private func addFast(note: String) throws {
    let start = try bench.typed("20h ago")
    let end = try bench.typed("1h ago")
    try bench.send("history.add", ["start": start, "end": end, "note": note.json])
  }
}
