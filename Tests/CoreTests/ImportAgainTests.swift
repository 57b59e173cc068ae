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
