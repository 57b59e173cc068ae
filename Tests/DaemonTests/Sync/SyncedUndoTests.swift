import Testing

@testable import Core

/// An undo on the laptop, after the desktop has written in the same record.
struct SyncedUndoTests {
  @Test func takingBackARecordKeepsTheOthersTextAsAConflict() async throws {
    let pair = try await Pair.withTodo()
    try pair.desktop.send("todo.update", ["id": 1, "text": "Buy soy milk"])
    try await pair.exchange()
    let result = try pair.laptop.send("undo")
    try await pair.exchange()
    #expect(result["remarks"].description.contains("kept as a conflict"))
    #expect(pair.desktop.todoTexts == [])
    #expect(pair.conflictTexts == ["Buy soy milk"])
    #expect(pair.laptop.state.syncConflicts.map(\.current.text) == [nil])
    #expect(pair.laptop.state.sync.conflicts == 1)
  }

  @Test func takingBackAnEditKeepsTheOthersTextAsAConflict() async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.update", ["id": 1, "text": "Buy oat milk"])
    try await pair.exchange()
    try pair.desktop.send("todo.update", ["id": 1, "text": "Buy soy milk"])
    try await pair.exchange()
    try pair.laptop.send("undo")
    try await pair.exchange()
    #expect(pair.desktop.todoTexts == ["Buy milk"])
    #expect(pair.conflictTexts == ["Buy soy milk"])
  }

  @Test func takingBackANoteLeavesTheOthersNote() async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.annotate", ["id": 1, "text": "Two litres"])
    try pair.desktop.send("todo.annotate", ["id": 1, "text": "The shop closes at six"])
    try await pair.exchange()
    try pair.laptop.send("undo")
    try await pair.exchange()
    #expect(pair.desktop.state.todos.first?.annotations == ["The shop closes at six"])
    #expect(pair.conflictTexts == [])
  }

  @Test func takingBackAStartKeepsTheOthersNoteOnThatFast() async throws {
    let pair = try await Pair.withRunningFast()
    try pair.desktop.send("finish", ["note": "Broke it with soup"])
    try await pair.exchange()
    try pair.laptop.send("undo")
    try await pair.exchange()
    #expect(pair.conflictTexts == ["Broke it with soup"])
  }

  @Test func aClonesTextIsKeptToo() async throws {
    let pair = try await Pair.withTodo()
    try pair.desktop.launch(with: pair.laptop.state)
    try pair.desktop.send("todo.update", ["id": 1, "text": "Buy soy milk"])
    try await pair.exchange()
    try pair.laptop.send("undo")
    #expect(pair.conflictTexts == ["Buy soy milk"])
  }

  @Test func takingBackOnesOwnTextMakesNoConflict() async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.update", ["id": 1, "text": "Buy oat milk"])
    try pair.desktop.send("todo.update", ["id": 1, "due": "2027-02-01"])
    try await pair.exchange()
    try pair.laptop.send("undo")
    let result = try pair.laptop.send("undo")
    try await pair.exchange()
    #expect(result["remarks"] == .null)
    #expect(pair.conflictTexts == [])
  }

  @Test func takingBackAPomodoroMakesNoConflictOfItsLabel() async throws {
    let pair = try await Pair()
    try pair.laptop.send("pomodoro.start", ["label": "Taxes"])
    pair.wait(hours: 1)
    try pair.laptop.fireAlarms()
    try await pair.exchange()
    #expect(pair.desktop.state.history.compactMap(\.note) == ["Taxes"])
    try pair.laptop.send("undo")
    try await pair.exchange()
    #expect(pair.conflictTexts == [])
  }

  @Test func theButtonThatTakesBackAFinishCountsTheOverlapThatItMakes() async throws {
    let pair = try await Pair.withRunningFast()
    try pair.laptop.send("finish")
    pair.wait(hours: 3)
    let end = pair.laptop.now
    try pair.laptop.send("history.add", ["start": (end - Length.hour).json, "end": end.json])
    var request = ChangeRequest(.command(Command("start")), from: .client)
    request.operation = .perform(TimerAction.reopen(GoalTimer.fast))
    try pair.laptop.send(request)
    #expect(pair.laptop.state.syncConflicts.map(\.reason) == [.overlap])
    #expect(pair.laptop.state.sync.conflicts == 1)
  }

  @Test func takingBackAChoiceOpensTheConflictAgain() async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.update", ["id": 1, "text": "Buy oat milk"])
    try pair.desktop.send("todo.update", ["id": 1, "text": "Buy soy milk"])
    try await pair.exchange()
    try pair.keep("other", on: pair.desktop)
    try pair.desktop.send("undo")
    try await pair.exchange()
    #expect(pair.laptop.todoTexts == ["Buy soy milk"])
    #expect(pair.conflictTexts == ["Buy oat milk"])
  }
}
