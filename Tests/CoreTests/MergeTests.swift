import Testing

@testable import Core

/// Bringing one store's records into another, as an import and a cloud restore both do.
struct MergeTests {
  let here: Bench
  let there: Bench

  init() throws {
    here = try Bench(at: "2026-03-02 07:00")
    // The hour's difference gives its records other ids.
    there = try Bench(at: "2026-03-02 06:00", config: "[cloud]\nurl = http://dav/vigil")
  }

  // MARK: The running fast

  @Test func aRunningFastArrivesAndIsNamed() throws {
    try startThere()
    let remarks = try importThere()["remarks"]
    #expect(here.state.fast == there.state.fast)
    #expect(remarks == ["The fast, running since 2026-03-01 20:00, has arrived and goes on here."])
  }

  @Test func itsRecordFinishesIt() throws {
    try startThere()
    try importThere()
    try there.send("finish", ["note": "soup"])

    let result = try importThere()

    #expect(here.state == there.state)
    #expect(result["overlaps"] == 0)
    #expect(result["remarks"].description.contains("is now finished by its record #1"))
    #expect(try here.refusal("finish").code == .notRunning)
  }

  @Test func undoLetsItRunOnAgain() throws {
    try startThere()
    try importThere()
    let before = here.state
    try there.send("finish")
    try importThere()

    try here.undo()

    #expect(here.state == before)
  }

  @Test func aRecordWithAnotherIDAndTheSameStartFinishesIt() throws {
    try here.send("start", ["at": here.typed("yesterday 20:00")])
    try here.importing("start,end\n2026-03-01 20:00,2026-03-02 06:00")
    #expect(here.state.fast.phase == .finished)
    #expect(here.state.fast.record == here.state.history.first?.id)
  }

  @Test func theNextFastArrivesAfterOneThatIsFinishedHere() throws {
    try here.send("start", ["at": here.typed("2026-02-20 20:00"), "goal": "18h"])
    try here.send("finish", ["at": here.typed("2026-02-21 14:00")])
    try startThere()

    try importThere()

    #expect(here.state.fast.run == there.state.fast.run)
    #expect(here.state.fast.chosenGoal == 18 * Length.hour)
  }

  @Test func aFastThatRunsHereIsKept() throws {
    try here.send("start")
    let own = here.state.fast
    try startThere()

    let remarks = try importThere()["remarks"]

    #expect(here.state.fast == own)
    #expect(remarks.description.contains("is left out: another run is going on here"))
  }

  @Test func aRunningFastFromBeforeLaterOnesIsLeftOut() throws {
    try startThere()
    try addFast(to: here, "2026-03-02 01:00", "2026-03-02 05:00")

    let remarks = try importThere()["remarks"]

    #expect(here.state.fast.phase == .idle)
    #expect(remarks.description.contains("is left out: it would overlap fast #1"))
  }

  @Test(arguments: ["2026-03-01 20:00", "2026-03-02 01:00"])
  func anExportWhoseRunningFastOverlapsImportsWhole(start: String) throws {
    try addFast(to: there, start, "2026-03-02 05:00")
    try there.send("history.remove", ["id": 1])
    let removal = there.step
    try startThere()
    try there.undo(removal)

    let result = try importThere()

    #expect(here.state == there.state)
    #expect(result["overlaps"] == 1)
  }

  @Test func aFastThatStartsInTheFutureIsLeftOut() throws {
    there.now = there.now + 30 * Day.length
    try there.send("start")
    #expect(try importThere()["remarks"].description.contains("it starts in the future"))
    #expect(here.state.fast.phase == .idle)
  }

  @Test func aGoalAndAFilterThatArriveAreNamed() throws {
    try there.send("adjust", ["goal": "20h"])
    try there.send("todo.filter", ["filter": "completed"])

    let remarks = try importThere()["remarks"].description

    #expect(remarks.contains("The fast's goal is now 20h"))
    #expect(remarks.contains("The to-do filter is now completed."))
  }

  // MARK: What is one record

  @Test func toDosWithOtherTagsAreTwo() throws {
    try here.send("todo.add", ["text": "Call back", "tags": ["mum"]])
    try there.send("todo.add", ["text": "Call back", "tags": ["dentist"]])
    #expect(try importThere()["added"] == 1)
  }

  @Test func toDosDueAtOtherTimesAreTwo() throws {
    try here.send("todo.add", ["text": "Pill", "due": "2026-03-03T08:00:00+01:00"])
    try there.send("todo.add", ["text": "Pill", "due": "2026-03-03T20:00:00+01:00"])
    #expect(try importThere()["added"] == 1)
  }

  @Test func equalToDosAreOneInAnyOrderOfTags() throws {
    try here.send("todo.add", ["text": "Call back", "tags": ["mum", "phone"]])
    try there.send("todo.add", ["text": "Call back", "tags": ["phone", "mum"]])
    #expect(try importThere()["added"] == 0)
  }

  @Test func linesOfTwoFilesWithOtherTagsAreTwoHoweverOftenTheyCome() throws {
    for line in ["Call back +mum", "Call back +dentist", "Call back +mum", "Call back +dentist"] {
      try here.importing(line)
    }
    #expect(here.state.todos.flatMap(\.tags).sorted() == ["dentist", "mum"])
  }

  @Test func aFastThatIsHereUnderAnotherIDIsNotAddedByAnyCopy() throws {
    try addFast(to: here, "2026-02-20 20:00", "2026-02-21 12:00")
    try addFast(to: there, "2026-02-20 20:00", "2026-02-21 12:00")
    try restore([there.state, there.state, here.state])
    #expect(here.state.history.count == 1)
  }

  @Test(arguments: [true, false])
  func theNewerVersionInTwoCopiesWins(isStaleFirst: Bool) throws {
    try addFast(to: there, "2026-02-20 20:00", "2026-02-21 12:00")
    try there.send("todo.add", ["text": "old"])
    try there.send("entry.add", ["text": "old"])
    let stale = there.state
    try there.send("history.update", ["id": 1, "end": there.typed("2026-02-21 13:00")])
    try there.send("todo.update", ["id": 1, "text": "new"])
    try there.send("entry.update", ["id": 1, "text": "new"])

    try restore(isStaleFirst ? [stale, there.state] : [there.state, stale])

    #expect(here.state.json.with("cloud", nil) == there.state.json.with("cloud", nil))
  }

  @Test func anUndoIsNewerThanWhatItTookBack() throws {
    try there.send("todo.add", ["text": "Bins"])
    try there.send("todo.update", ["id": 1, "completed": true])
    let stale = there.state
    there.now = there.now + 5
    try there.undo()

    try restore([stale, there.state])

    #expect(here.state.todos.first?.completed == false)
  }

  @Test func aCorrectedRunningFastIsNewerThanACopyOfIt() throws {
    try startThere()
    let other = try Bench(at: "2026-03-02 06:30", config: "[cloud]\nurl = http://dav/vigil")
    try other.importing(there.exportText)
    try there.send("adjust", ["start": there.typed("yesterday 18:00")])

    try restore([other.state, there.state])

    #expect(here.state.fast.start == there.state.fast.start)
  }

  @Test func ofOneFastUnderTwoIDsTheCorrectedOneWins() throws {
    let other = try Bench(at: "2026-03-02 05:00")
    try addFast(to: other, "2026-02-20 20:00", "2026-02-21 12:00")
    try addFast(to: there, "2026-02-20 20:00", "2026-02-21 12:00")
    try there.send("history.update", ["id": 1, "note": "precious"])

    try restore([other.state, there.state])

    #expect(here.state.history.map(\.note) == ["precious"])
  }

  @Test func entriesWithOtherTagsAreTwo() throws {
    let time = try here.typed("yesterday 20:00")
    try here.send("entry.add", ["text": "Walk", "at": time, "tags": ["a"]])
    try there.send("entry.add", ["text": "Walk", "at": time, "tags": ["b"]])
    #expect(try importThere()["added"] == 1)
  }

  @Test func aFastThatOneCopyHasRunningAndAnotherFinishedIsFinished() throws {
    try startThere()
    let stale = there.state
    try there.send("finish")

    try restore([stale, there.state])

    #expect(here.state.fast == there.state.fast)
    #expect(here.state.cloud.remarks.description.contains("has been finished since, as #1"))
  }

  private func startThere() throws {
    try there.send("start", ["at": there.typed("yesterday 20:00")])
  }

  private func addFast(to bench: Bench, _ start: String, _ end: String) throws {
    try bench.send("history.add", ["start": bench.typed(start), "end": bench.typed(end)])
  }

  @discardableResult
  private func importThere() throws -> JSON {
    try here.importing(there.exportText).result
  }

  private func restore(_ copies: [State]) throws {
    let contents = try copies.map { state in
      try Archive.contents(ofCloudCopy: JSON(parsing: Archive.cloudCopy(of: state)[...]))
    }
    try here.send(own: CloudAnswer.restored(contents, remarks: []))
  }
}
