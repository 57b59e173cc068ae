import Testing

@testable import Core
@testable import Daemon

struct SyncConflictTests {
  /// "Buy soy milk" is the later, and is shown.
  func editedOnBoth() async throws -> Pair {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.update", ["id": 1, "text": "Buy oat milk"])
    try pair.desktop.send("todo.update", ["id": 1, "text": "Buy soy milk"])
    try await pair.exchange()
    return pair
  }

  func editedAndRemoved() async throws -> Pair {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.remove", ["id": 1])
    try pair.desktop.send("todo.update", ["id": 1, "text": "Buy soy milk"])
    try await pair.exchange()
    return pair
  }

  @Test func oneTextWinsAndTheOtherIsAConflict() async throws {
    let conflict = try #require(try await editedOnBoth().laptop.state.syncConflicts.first)
    #expect([conflict.current.text, conflict.other.text] == ["Buy soy milk", "Buy oat milk"])
    #expect([conflict.current.machine, conflict.other.machine] == ["desktop", "laptop"])
  }

  @Test func theSameEditOnBothIsNoConflict() async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.update", ["id": 1, "text": "Buy oat milk"])
    try pair.desktop.send("todo.update", ["id": 1, "text": "Buy oat milk"])
    try await pair.exchange()
    #expect(pair.conflictTexts == [])
  }

  @Test(arguments: [("current", "Buy soy milk"), ("other", "Buy oat milk")])
  func keepingEitherSettlesItEverywhere(version: String, text: String) async throws {
    let pair = try await editedOnBoth()
    try pair.keep(version.json, on: pair.desktop)
    try await pair.exchange()
    #expect(pair.laptop.todoTexts == [text])
    #expect(pair.laptop.state.sync.json == ["status": "ready"])
  }

  @Test func keepingBothTextsIsRefusedAndDropsNeither() async throws {
    let pair = try await editedOnBoth()
    #expect(throws: Refusal.self) { try pair.keep("both", on: pair.laptop) }
    #expect(pair.conflictTexts == ["Buy oat milk"])
  }

  @Test func keepingOneHereAndTheOtherThereLosesNeither() async throws {
    let pair = try await editedOnBoth()
    try pair.keep("current", on: pair.laptop)
    try pair.keep("other", on: pair.desktop)
    try await pair.exchange()
    #expect(pair.laptop.todoTexts == ["Buy oat milk"])
    #expect(pair.conflictTexts == ["Buy soy milk"])
  }

  @Test func furtherEditsLeaveTheConflictOpen() async throws {
    let pair = try await editedOnBoth()
    for text in ["Buy bread", "Buy rolls", "Buy cake"] {
      try pair.laptop.send("todo.update", ["id": 1, "text": text.json])
    }
    try await pair.exchange()
    #expect(pair.conflictTexts == ["Buy oat milk"])
  }

  @Test func aDeletionStandsAndTheEditedTextIsAConflict() async throws {
    let pair = try await editedAndRemoved()
    #expect(pair.desktop.todoTexts == [])
    #expect(pair.conflictTexts == ["Buy soy milk"])
  }

  @Test func keepingTheEditedTextBringsItsRecordBack() async throws {
    let pair = try await editedAndRemoved()
    try pair.keep("other", on: pair.laptop)
    try await pair.exchange()
    let item = try #require(pair.desktop.state.todos.first)
    #expect(item.text == "Buy soy milk")
    #expect(item.tags == ["shop"])
    #expect(item.number == 1)
  }

  @Test(arguments: [
    Command("todo.annotate", ["id": 1, "text": "The shop closes at six"]),
    Command("todo.update", ["id": 1, "priority": "A"]),
  ])
  func anyEditThatARemovalHadNotSeenCanBringTheRecordBack(edit: Command) async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.remove", ["id": 1])
    let edited = try pair.desktop.send(ChangeRequest(.command(edit), from: .client, in: .vigil))
    try await pair.exchange()
    try pair.keep("other", on: pair.laptop)
    try await pair.exchange()
    #expect(pair.desktop.state.todos.map(\.json) == [edited])
    #expect(pair.conflictTexts == [])
  }

  @Test func aNoteOnACancelledFastCanBeKeptInTheJournal() async throws {
    let pair = try await Pair.withRunningFast()
    try pair.laptop.send("finish")
    try await pair.exchange()
    try pair.desktop.send("history.update", ["id": 1, "note": "Easy"])
    try pair.laptop.send("undo")
    try pair.laptop.send("reset")
    try await pair.exchange()
    try pair.keep("other", on: pair.laptop)
    try await pair.exchange()
    #expect(pair.desktop.state.entries.map(\.text) == ["Easy"])
  }

  @Test func aPurgeErasesConflictsAndLeavesDeletedTextInNoFile() async throws {
    let pair = try await editedAndRemoved()
    try pair.laptop.send("tag.remove", ["name": "shop"])
    try pair.laptop.send("purge", ["confirm": true])
    try await pair.exchange()
    #expect(pair.conflictTexts == [])
    let files = try pair.target.files.values.map { try pair.group.key.open($0) }
    let text = String(decoding: files.joined(), as: UTF8.self)
    #expect(!text.contains("milk"))
    #expect(!text.contains("shop"))
  }
}
