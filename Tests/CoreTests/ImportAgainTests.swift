import Formats
import Harness
import Testing

@testable import Core

/// Importing a file again adds nothing, whatever has happened since.
struct ImportAgainTests {
  private static let files = [
    "zero-biodata.json", "zero.csv", "zero-with-weights.json", "sheet-with-duration.csv",
    "weights-start-finish.csv", "todo.txt", "todo-punctuation.txt", "todo-recurring.txt",
    "done-with-priority.txt", "taskwarrior.json", "journal.jrnl", "journal-pasted-chat.txt",
  ]

  private let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-12-25 12:00")
  }

  @Test(arguments: files)
  func afterEveryRecordWasEdited(name: String) throws {
    try bench.importing(importSample(name))
    try editEverything()
    #expect(try bench.importing(importSample(name)).result["added"] == 0)
  }

  /// The fixture is the export of a store into which release 1 imported each of these files.
  @Test(
    arguments: [
      "sheet-with-duration.csv", "zone-column.csv", "zero-hours-disagree.csv", "goal-5-2.csv",
      "journal-pasted-chat.txt", "journal-tags.txt", "done-with-priority.txt",
      "todo-punctuation.txt", "todo-recurring.txt", "taskwarrior-backlog.data",
    ], [false, true])
  func afterRelease1ImportedIt(name: String, isEdited: Bool) throws {
    let stores = try JSON(parsing: importSample("as-release-1-read-them.json"))
    try bench.importing(stores[name].description)
    if isEdited { try editEverything() }

    let result = try bench.importing(importSample(name)) { options in
      options.namedZone = { _ in Zone { _ in -5 * Length.hour } }
    }.result
    #expect(result["added"] == 0)
    #expect(result["duplicates"] != 0)
  }

  // MARK: Other zones

  private static let zoneless = [
    "zero.csv", "fasttrack.csv", "sheet-with-duration.csv", "zone-column.csv", "journal.jrnl",
    "journal-pasted-chat.txt", "Weights/withings.csv", "weights-deleted.csv",
  ]

  @Test(arguments: zoneless, [false, true])
  func inAnotherZone(name: String, isEdited: Bool) throws {
    try importing(name)
    if isEdited { try editEverything() }
    bench.zone = .tokyo
    let result = try importing(name)
    #expect(result["added"] == 0)
    #expect((result["differing"] != 0) == isEdited)
  }

  /// The fixture is the export of a store into which release 2 imported each file, in Berlin.
  @Test(arguments: zoneless, [false, true])
  func afterRelease2ImportedIt(name: String, isEdited: Bool) throws {
    let stores = try JSON(parsing: importSample("as-release-2-read-them.json"))
    try bench.importing(stores[name].description)
    if isEdited { try editEverything() }
    #expect(try importing(name)["added"] == 0)
    // That file's fast has its own zone's offsets, so nothing says where its id was made.
    guard name != "zone-column.csv" || !isEdited else { return }
    bench.zone = .tokyo
    #expect(try importing(name)["added"] == 0)
  }

  @Test(arguments: ["sheet-with-duration.csv", "zone-column.csv", "journal-pasted-chat.txt"])
  func inAnotherZoneAfterRelease1MisreadIt(name: String) throws {
    let stores = try JSON(parsing: importSample("as-release-1-read-them.json"))
    try bench.importing(stores[name].description)
    bench.zone = .tokyo
    #expect(try importing(name)["added"] == 0)
  }

  @Test(arguments: [false, true])
  func inAnotherZoneAfterItMatchedAnotherFile(isEdited: Bool) throws {
    try importing("zero-new.json")
    try importing("zero-old.csv")
    if isEdited { try editEverything() }
    bench.zone = .tokyo
    #expect(try importing("zero-old.csv")["added"] == 0)
  }

  @Test func aReadingAnHourAfterAnotherIsNew() throws {
    try bench.importing(
      "date,water (ml)\n2025-01-03T07:00+01:00,250\n2025-07-03T07:00+02:00,250")
    let result = try bench.importing("date,water (ml)\n2025-01-03 08:00,250\n2025-07-03 06:00,250")
    #expect(result.result["added"] == 2)
  }

  @Test func theNoteOnARowIsNotStored() throws {
    for name in Self.zoneless { try importing(name) }
    #expect(!bench.exportText.contains(ZonelessRow.member))
  }

  // MARK: Other files

  @Test(arguments: [["zero-old.csv", "zero-new.json"], ["zero-new.json", "zero-old.csv"]])
  func aFastWithTheSameMinutesIsOneEvenAfterAnEdit(names: [String]) throws {
    for name in names { try bench.importing(importSample(name)) }
    try editEverything()
    for name in names { try bench.importing(importSample(name)) }
    #expect(bench.state.history.count == 1)
  }

  @Test func twoTimedFastsInOneMinuteStayTwo() throws {
    try bench.importing("start,end\n2025-03-03 20:00:05,2025-03-03 20:00:10")
    try bench.importing("start,end\n2025-03-03 20:00:15,2025-03-03 20:00:20")
    #expect(bench.state.history.count == 2)
  }

  @Test(arguments: [["done.txt", "todo-after-done.txt"], ["todo-after-done.txt", "done.txt"]])
  func aDoneLineAndAnOpenOneAreTwo(names: [String]) throws {
    for name in names + names { try bench.importing(importSample(name)) }
    #expect(bench.state.todos.count { $0.completed } == 1)
    #expect(bench.state.todos.count { !$0.completed } == 1)
  }

  @Test func aToDoThatMatchedATypedOneIsKnownOnceThatIsDone() throws {
    try bench.send("todo.add", ["text": "Water plants", "tags": ["home"]])
    try bench.importing(importSample("todo-after-done.txt"))
    #expect(!bench.outcome.isRevision)

    try editEverything()
    #expect(try bench.importing(importSample("todo-after-done.txt")).result["added"] == 0)
  }

  @Test func aCalendarsTaskThatIsDoneSinceIsTheSameTask() throws {
    func calendar(_ status: String) -> String {
      "BEGIN:VCALENDAR\nBEGIN:VTODO\nUID:a\nSUMMARY:Oil\n\(status)\nEND:VTODO\nEND:VCALENDAR"
    }
    try bench.importing(calendar("STATUS:NEEDS-ACTION"))
    try bench.importing(calendar("STATUS:COMPLETED"))
    #expect(bench.state.todos.count == 1)
  }

  @Test func aMatchNamesBothRecords() throws {
    try bench.importing(importSample("todo-after-done.txt"))
    try bench.send("todo.update", ["id": 1, "text": "Water ferns"])
    let match = try bench.importing(importSample("todo-after-done.txt")).result["matches"].array?[0]
    #expect(match?["number"] == 1)
    #expect(match?["label"] == "\"Water ferns\"")
    #expect(match?["incoming"] == "\"Water plants\"")
    #expect(match?["differs"] == true)
  }

  @discardableResult
  private func importing(_ name: String) throws -> JSON {
    try bench.importing(importSample(name)) { options in
      options.namedZone = { _ in Zone { _ in -5 * Length.hour } }
    }.result
  }

  private func editEverything() throws {
    for fast in bench.state.history {
      try bench.send("history.update", ["id": fast.id.json, "end": (fast.end - 600).json])
    }
    for item in bench.state.todos {
      try bench.send(
        "todo.update", ["id": item.id.json, "text": "New", "tags": [], "completed": true])
    }
    for entry in bench.state.entries {
      try bench.send("entry.update", ["id": entry.id.json, "text": "New"])
    }
    for reading in bench.state.measurements {
      try bench.send(
        "measurement.update", ["id": reading.id.json, "value": 70, "at": (reading.at - 600).json])
    }
  }
}
