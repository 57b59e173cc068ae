import Testing

@testable import Core

/// An undo on the laptop, after the desktop has written in the same record.
struct SyncedUndoTests {
  @Test(arguments: [true, false])
  func takingBackARecordLeavesItIfAnotherHasEditedIt(hearsFirst: Bool) async throws {
    let pair = try await Pair.withTodo()
    try pair.desktop.send("todo.update", ["id": 1, "text": "Buy soy milk"])
    if hearsFirst { try await pair.exchange() }
    try pair.laptop.send("undo")
    try await pair.exchange()
    #expect(pair.laptop.todoTexts == ["Buy soy milk"])
    #expect(pair.conflictTexts == [])
  }

  @Test func takingBackAnEditLeavesTheOthersLaterText() async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.update", ["id": 1, "text": "Buy oat milk"])
    try await pair.exchange()
    try pair.desktop.send("todo.update", ["id": 1, "text": "Buy soy milk"])
    try await pair.exchange()
    let result = try pair.laptop.send("undo")
    try await pair.exchange()
    #expect(result["remarks"] == ["Left as it is, with a later change to text: to-do #1."])
    #expect(pair.desktop.todoTexts == ["Buy soy milk"])
  }

  @Test func anUndoLosesToAnEarlierEditThatItHadNotSeen() async throws {
    let pair = try await Pair.withTodo()
    try pair.desktop.send("todo.update", ["id": 1, "priority": "A"])
    try pair.laptop.send("todo.update", ["id": 1, "priority": "B"])
    try pair.laptop.send("undo")
    try await pair.exchange()
    #expect(pair.laptop.state.todos.map(\.priority) == ["A"])
  }

  @Test(arguments: [true, false])
  func aRecordThatComesBackHasWhatTheOtherSetMeanwhile(hearsFirst: Bool) async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.remove", ["id": 1])
    try pair.desktop.send("todo.update", ["id": 1, "priority": "A", "tags": []])
    if hearsFirst { try await pair.exchange() }
    try pair.laptop.send("undo")
    try await pair.exchange()
    #expect(pair.laptop.state.todos.map(\.priority) == ["A"])
    #expect(pair.laptop.state.todos.map(\.tags) == [[]])
    #expect(pair.conflictTexts == [])
  }

  @Test func aRecordThatComesBackDuringAPurgeElsewhereKeepsItsTags() async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.remove", ["id": 1])
    try await pair.exchange()
    try pair.laptop.send("undo")
    try pair.desktop.send("purge", ["confirm": true])
    try await pair.exchange()
    #expect(pair.desktop.state.todos.map(\.tags) == [["shop"]])
  }

  @Test func aRedoClaimsARecordThatItsUndoHadLeft() async throws {
    let pair = try await Pair { laptop, desktop in
      try laptop.send("todo.add", ["text": "Buy milk"])
      try desktop.importing(laptop.state)
    }
    try pair.desktop.send("undo")
    try pair.desktop.send("redo")
    try pair.laptop.send("undo")
    try await pair.exchange()
    #expect(pair.laptop.todoTexts == ["Buy milk"])
  }

  @Test func takingBackAStartLeavesTheOthersStartOfTheSameFast() async throws {
    let pair = try await Pair()
    try pair.laptop.send("start")
    let later = try pair.desktop.send("start")
    try await pair.exchange()
    try pair.laptop.send("undo")
    #expect(pair.laptop.state.fast.start.json == later["start"])
  }

  @Test func takingBackACompletionLeavesASeriesThatWentOnElsewhere() async throws {
    let pair = try await Pair.withTodo(repeating: "daily")
    try pair.laptop.send("todo.update", ["id": 1, "completed": true])
    try await pair.exchange()
    try pair.desktop.send("todo.update", ["id": 2, "completed": true])
    try await pair.exchange()
    try pair.laptop.send("undo")
    #expect(pair.laptop.state.todos.count { !$0.completed } == 1)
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

  @Test func takingBackAStartLeavesTheFastThatAnotherHasFinished() async throws {
    let pair = try await Pair.withRunningFast()
    try pair.desktop.send("finish", ["note": "Broke it with soup"])
    try await pair.exchange()
    try pair.laptop.send("undo")
    try await pair.exchange()
    #expect(pair.desktop.state.history.map(\.note) == ["Broke it with soup"])
  }

  @Test func aClonesTextIsLeftToo() async throws {
    let pair = try await Pair.withTodo()
    try pair.desktop.launch(with: pair.laptop.state)
    try pair.desktop.send("todo.update", ["id": 1, "text": "Buy soy milk"])
    try await pair.exchange()
    try pair.laptop.send("undo")
    #expect(pair.laptop.todoTexts == ["Buy soy milk"])
  }

  @Test func takingBackOnesOwnStepsRemovesTheRecordEverywhere() async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.update", ["id": 1, "text": "Buy oat milk"])
    try await pair.exchange()
    try pair.laptop.send("undo")
    let result = try pair.laptop.send("undo")
    try await pair.exchange()
    #expect(result["remarks"] == .null)
    #expect(pair.desktop.todoTexts == [])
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
    var request = ChangeRequest(.command(Command("start")), from: .client, in: .vigil)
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
