import Testing

@testable import Core

struct SyncedRecordTests {
  @Test func changesToDifferentFieldsAreBothKept() async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.update", ["id": 1, "text": "Buy oat milk"])
    try pair.desktop.send("todo.update", ["id": 1, "completed": true])
    try await pair.exchange()
    #expect(pair.desktop.todoTexts == ["Buy oat milk"])
    #expect(pair.laptop.state.todos.map(\.completed) == [true])
    #expect(pair.conflictTexts == [])
  }

  /// The zones are further apart than the fast is long.
  @Test(
    arguments: [
      "start,end\n2025-03-03 20:00,2025-03-04 12:00", "[2025-03-03 21:15] Evening walk.",
      "date,weight (kg)\n2025-03-03 07:00,81.4", "date,weight (kg)\n2025-03-03,81.4",
    ], [false, true])
  func aFileThatIsImportedInTwoZonesCountsOnce(text: String, isBeforeSetup: Bool) async throws {
    func importOnBoth(_ laptop: SimulatedMachine, _ desktop: SimulatedMachine) throws {
      laptop.zone = Zone { _ in 10 * Length.hour }
      desktop.zone = Zone { _ in -8 * Length.hour }
      try laptop.importing(file: text)
      try desktop.importing(file: text)
    }

    let pair = try await isBeforeSetup ? Pair(prepare: importOnBoth) : Pair()
    if !isBeforeSetup { try importOnBoth(pair.laptop, pair.desktop) }
    try await pair.exchange()
    let state = pair.laptop.state
    #expect(state.history.count + state.entries.count + state.measurements.count == 1)
    #expect(state.syncConflicts.isEmpty)
  }

  /// The desktop's clocks go forward during the last fast.
  @Test func allFastsOfAFileEndUpInOneZone() async throws {
    let text = """
      start,hours,note
      2025-03-03 20:00,16,Tea
      2025-03-04 20:00,16,
      2025-03-05 20:00,16,Soup
      2025-03-08 20:00,16,
      """
    let change = try Moment("2025-03-09T10:00:00Z").instant
    let pair = try await Pair()
    pair.laptop.zone = Zone { _ in 9 * Length.hour }
    pair.desktop.zone = Zone { ($0 < change ? -8 : -7) * Length.hour }
    try pair.laptop.importing(file: text)
    try pair.desktop.importing(file: text)
    try await pair.exchange()
    #expect(
      pair.laptop.state.history.map(\.startOffset) == Array(repeating: -8 * Length.hour, count: 4))
    #expect(pair.laptop.state.syncConflicts.isEmpty)
  }

  @Test func aDayAndItsTimeMergeAsOne() async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.update", ["id": 1, "due": "2027-02-01T09:00:00Z"])
    try pair.desktop.send("todo.update", ["id": 1, "due": "2027-03-01"])
    try await pair.exchange()
    #expect(pair.laptop.state.todos.map(\.dueAt) == [nil])
  }

  @Test func notesAndTagsFromBothAreKept() async throws {
    let pair = try await Pair.withTodo()
    for (machine, word) in [(pair.laptop, "first"), (pair.desktop, "second")] {
      try machine.send("todo.annotate", ["id": 1, "text": word.json])
      try machine.send("todo.update", ["id": 1, "tags": ["shop", word.json]])
    }
    try await pair.exchange()
    let item = try #require(pair.laptop.state.todos.first)
    #expect(item.annotations == ["first", "second"])
    #expect(Set(item.tags) == ["shop", "first", "second"])
  }

  @Test func aTagThatWasRenamedHereAndUsedThereDoesNotDangle() async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("tag.rename", ["name": "shop", "to": "errand"])
    try pair.desktop.send("entry.add", ["text": "Went out", "tags": ["shop"]])
    try await pair.exchange()
    #expect(pair.laptop.state.tags.map(\.name) == ["errand", "shop"])
  }

  @Test func aLaterEditWinsAfterAClockWasAYearAhead() async throws {
    let pair = try await Pair.withTodo()
    pair.laptop.clockError = 365 * Day.length
    try pair.laptop.send("todo.update", ["id": 1, "text": "From next year"])
    try await pair.exchange()
    try pair.desktop.send("todo.update", ["id": 1, "text": "From today"])
    try await pair.exchange()
    #expect(pair.laptop.todoTexts == ["From today"])
    #expect(pair.conflictTexts == [])
  }

  @Test func undoingADeletionBringsTheRecordBackEverywhere() async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.remove", ["id": 1])
    try await pair.exchange()
    #expect(pair.desktop.todoTexts == [])
    try pair.laptop.send("undo")
    try await pair.exchange()
    #expect(pair.desktop.state.todos.map(\.number) == [1])
  }

  @Test func aTombstoneHasNoText() async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.annotate", ["id": 1, "text": "More milk"])
    try pair.laptop.send("todo.remove", ["id": 1])
    try await pair.exchange()
    let stored = pair.desktop.state.rows.map(\.json.description).joined()
    #expect(!stored.contains("milk"))
  }

  @Test func aMergeIsOneRevisionWithOneEventAndNoUndoStep() async throws {
    let pair = try await Pair()
    try pair.laptop.send("start")
    try pair.laptop.send("todo.add", ["text": "Buy milk"])
    try await pair.laptop.sync()
    let rev = pair.desktop.state.rev
    try await pair.desktop.sync()
    #expect(pair.desktop.state.rev == rev + 1)
    #expect(pair.desktop.outcome.events == [Event(.syncMerged)])
    #expect(!pair.desktop.outcome.isUndoable)
  }

  @Test func aRoundThatBringsNothingMakesNoRevision() async throws {
    let pair = try await Pair.withTodo()
    let rev = pair.laptop.state.rev
    try await pair.exchange()
    #expect(pair.laptop.state.rev == rev)
  }

  @Test func aWipeLeavesAndErasesNoOtherMachine() async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("wipe", ["confirm": true])
    #expect(pair.laptop.state.sync.json == ["status": "unset"])
    #expect(pair.laptop.state.unsentChanges.isEmpty)
    #expect(pair.laptop.state.ledger.isEmpty)
  }

  // MARK: Numbers

  @Test func aRecordKeepsItsNumberUnlessThatWasUsed() async throws {
    let pair = try await Pair { laptop, desktop in
      for text in ["a", "b", "c"] {
        try laptop.send("todo.add", ["text": text.json])
      }
      try desktop.send("todo.add", ["text": "d"])
    }
    let byNumber = pair.desktop.state.todos.ordered(by: Item.byNumber)
    #expect(byNumber.map(\.text) == ["d", "b", "c", "a"])
  }

  @Test func aRecordThatComesLateKeepsItsNumber() async throws {
    let pair = try await Pair()
    let before = Set(pair.target.names)
    try pair.laptop.send("todo.add", ["text": "late"])
    try await pair.laptop.sync()
    let late = Set(pair.target.names).subtracting(before)
    try pair.laptop.send("todo.add", ["text": "early"])
    try await pair.laptop.sync()

    pair.target.hidden = late
    try await pair.desktop.sync()
    pair.target.hidden = []
    try await pair.desktop.sync()
    #expect(pair.desktop.state.todos.map(\.number) == [1, 2])
  }

  @Test func aRemovedRecordsNumberIsNotGivenToAnother() async throws {
    let pair = try await Pair()
    try pair.desktop.send("todo.add", ["text": "removed"])
    try pair.desktop.send("todo.remove", ["id": 1])
    try pair.laptop.send("todo.add", ["text": "kept"])
    try await pair.exchange()
    #expect(pair.desktop.state.todos.map(\.number) == [2])
  }

  // MARK: Repeating to-dos

  @Test(arguments: [0, 72])
  func completingOnBothMakesOneSuccessor(hoursBetween: Int) async throws {
    let pair = try await Pair.withTodo(repeating: "daily")
    try pair.laptop.send("todo.update", ["id": 1, "completed": true])
    pair.wait(hours: hoursBetween)
    try pair.desktop.send("todo.update", ["id": 1, "completed": true])
    try await pair.exchange()
    #expect(pair.laptop.state.todos.count { !$0.completed } == 1)
  }

  @Test func anUndoHereDoesNotEndASeriesThatWentOnThere() async throws {
    let pair = try await Pair.withTodo(repeating: "daily")
    try pair.laptop.send("todo.update", ["id": 1, "completed": true])
    try pair.laptop.send("undo")
    try pair.desktop.send("todo.update", ["id": 1, "completed": true])
    try await pair.exchange()
    #expect(pair.laptop.state.todos.ordered(by: Item.byNumber).map(\.completed) == [true, false])
    #expect(pair.conflictTexts == [])
  }

  @Test func aSuccessorThatAMergeBringsBackKeepsItsNotes() async throws {
    let pair = try await Pair.withTodo(repeating: "daily")
    try pair.laptop.send("todo.update", ["id": 1, "completed": true])
    try pair.laptop.send("undo")
    try pair.desktop.send("todo.update", ["id": 1, "completed": true])
    try pair.desktop.send("todo.annotate", ["id": 2, "text": "Two litres"])
    try await pair.exchange()
    let successor = pair.laptop.state.todos.first { !$0.completed }
    #expect(successor?.annotations == ["Two litres"])
  }

  // MARK: Stores that were alike before

  @Test func theNewerOfTwoCopiesStands() async throws {
    let pair = try await Pair { laptop, desktop in
      try laptop.send("todo.add", ["text": "Buy milk"])
      try desktop.importing(laptop.state)
      try desktop.send("todo.update", ["id": 1, "completed": true])
    }
    #expect(pair.laptop.state.todos.map(\.completed) == [true])
    #expect(pair.conflictTexts == [])
  }

  @Test func oneFastUnderTwoIDsBecomesOneWithItsNote() async throws {
    let pair = try await Pair { laptop, desktop in
      let start: JSON = "2026-01-01T20:00:00Z"
      let end: JSON = "2026-01-02T12:00:00Z"
      try laptop.send("history.add", ["start": start, "end": end])
      try desktop.send("history.add", ["start": start, "end": end, "note": "Easy"])
    }
    #expect(pair.laptop.state.history.map(\.note) == ["Easy"])
  }

  @Test func aStaleCopyThatJoinsLaterBringsNothingBack() async throws {
    let pair = try await Pair.withTodo()
    try pair.laptop.send("todo.update", ["id": 1, "text": "Buy oat milk"])
    let latecomer = try SimulatedMachine("latecomer", in: pair.group)
    try latecomer.importing(pair.laptop.state)
    try pair.laptop.send("todo.remove", ["id": 1])
    try await pair.exchange()
    try await latecomer.link()
    #expect(latecomer.todoTexts == [])
    #expect(latecomer.state.syncConflicts.isEmpty)
  }
}
