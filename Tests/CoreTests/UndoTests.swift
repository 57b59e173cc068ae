import Testing

@testable import Core

/// Undo takes back exactly its step, whatever hooks and the daemon have done since.
///
/// An action whose step is not kept stands for a hook's answer to one of the daemon's own events.
struct UndoTests {
  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 07:00")
  }

  @Test func undoingAnImportOfAFinishedTimerKeepsItsRecord() throws {
    try bench.send("start", ["at": bench.typed("yesterday 15:00")])
    try bench.send("finish")
    let export = bench.state.json.description
    try bench.send("save")
    let before = bench.state
    try bench.importing(export)

    try bench.undo()

    #expect(bench.state == before)
  }

  @Test func undoingAStartRemovesTheRecordThatItsRunMade() throws {
    let start = try step("start", ["timer": "tea", "goal": "5m"])
    try bench.advance(to: "2026-03-02 07:10")

    try bench.undo(start)

    #expect(bench.state == State())
    #expect(remarks == ["That run had finished since, so its record, #1, is removed too."])
  }

  @Test func undoingAStartLeavesTheRunAfterIt() throws {
    let start = try step("start", ["timer": "tea", "goal": "5m"])
    try bench.advance(to: "2026-03-02 07:10")
    try bench.send("start", ["timer": "tea"])
    try bench.advance(to: "2026-03-02 07:20")
    let tea = bench.state.timers["tea"]

    try bench.undo(start)

    #expect(bench.state.history.map(\.number) == [2])
    #expect(bench.state.timers["tea"] == tea)
    #expect(remarks.last == #""tea" has been started again since, which is not taken back."#)
  }

  @Test func aFinishStaysIfAnotherFastHasBegun() throws {
    try bench.send("start", ["at": bench.typed("yesterday 15:00")])
    let finish = try step("finish")
    try bench.send("start")
    let before = bench.state

    try bench.undo(finish)

    #expect(bench.state == before)
    #expect(remarks.last == "So the run before stays finished, and keeps its record.")
  }

  @Test func aRunThatCannotComeBackIsNamed() throws {
    try bench.send("start", ["at": bench.typed("yesterday 15:00")])
    let reset = try step("reset")
    try bench.send("start")

    try bench.undo(reset)

    #expect(remarks.last == "Its run from 2026-03-01 15:00 is not brought back.")
  }

  @Test func undoingACorrectionRevivesNoRunThatWasPutAway() throws {
    try bench.send("start", ["at": bench.typed("yesterday 15:00")])
    let adjust = try step("adjust", ["goal": "14h"])
    try bench.send("save")

    try bench.undo(adjust)

    #expect(bench.state.fast.phase == .idle)
    #expect(bench.state.history.count == 1)
  }

  @Test func undoingACorrectionKeepsTheTimeAsleep() throws {
    try bench.send("start", ["timer": "work", "goal": "2h", "countSuspend": false])
    let adjust = try step("adjust", ["timer": "work", "goal": "3h"])
    try bench.advance(to: "2026-03-02 08:00")
    try bench.send(own: ResumeFromSuspend(secondsAsleep: 600))

    try bench.undo(adjust)

    #expect(bench.state.timers["work"]?.goal == 2 * Length.hour)
    #expect(bench.state.timers["work"]?.paused == 600)
  }

  @Test func redoLeavesNoRunBothRunningAndRecorded() throws {
    try bench.send("start", ["timer": "tea", "goal": "5m"])
    try bench.undo(step("adjust", ["timer": "tea", "goal": "1h"]))
    let undo = bench.step
    try bench.advance(to: "2026-03-02 07:10")

    try bench.send(
      ChangeRequest(.command(Command("redo")), from: .client, in: .vigil), revertingStep: undo)

    #expect(bench.state.timers["tea"]?.phase == .running)
    #expect(bench.state.history.isEmpty)
  }

  @Test(arguments: [nil, "2026-04-01"] as [JSON?])
  func aDueDayStaysIfItsTimeHasBeenSetSince(earlier: JSON?) throws {
    try bench.send("todo.add", ["text": "Bins", "due": earlier])
    let update = try step("todo.update", ["id": 1, "due": "2026-03-02"])
    try bench.send("todo.update", ["id": 1, "due": "2026-03-02T18:00:00+01:00", "priority": "A"])

    try bench.undo(update)

    let item = try #require(bench.state.todos.first)
    #expect(item.due.json == "2026-03-02")
    #expect(item.dueAt != nil)
    #expect(remarks == ["Left as it is, with a later change to due: to-do #1."])
  }

  @Test func onlyTheStepsOwnTagsGoBack() throws {
    try bench.send("todo.add", ["text": "Bins", "tags": ["old"]])
    let update = try step("todo.update", ["id": 1, "tags": ["new"]])
    try bench.send("todo.update", ["id": 1, "tags": ["new", "later"]])

    try bench.undo(update)

    #expect(bench.state.todos.first?.tags == ["later", "old"])
    #expect(remarks == [])
  }

  @Test func aFastThatRunsAgainKeepsLaterCorrections() throws {
    try bench.send("start", ["at": bench.typed("yesterday 15:00")])
    let save = try step("save")
    try bench.send(
      "history.update", ["id": 1, "start": bench.typed("yesterday 13:00"), "note": "Easy"])

    try bench.undo(save)
    try bench.send("finish")

    #expect(try bench.state.history.map(\.start) == [Bench.instant("2026-03-01 13:00")])
    #expect(bench.state.history.map(\.note) == ["Easy"])
  }

  @Test func aLaterLastingGoalOutlastsTheUndoOfAStart() throws {
    let start = try step("start", ["goal": "14h"])
    try bench.send("goal.set", ["goal": "20h"])

    try bench.undo(start)

    #expect(bench.state.fast.goal == 20 * Length.hour)
  }

  @Test func anOverlapThatUndoBringsIsNamed() throws {
    try addFast(from: "2026-02-20 20:00", to: "2026-02-21 12:00")
    let removal = try step("history.remove", ["id": 1])
    try addFast(from: "2026-02-21 08:00", to: "2026-02-21 23:00")

    try bench.undo(removal)

    let expected = """
      Fast #1, 2026-02-20 20:00 to 2026-02-21 12:00 now overlaps \
      #2, 2026-02-21 08:00 to 2026-02-21 23:00, by 4h.
      """
    #expect(remarks == [expected])
  }

  @Test func anOverlapWithTheRunningFastIsNamed() throws {
    try bench.send("start", ["at": bench.typed("2026-03-01 15:00")])
    let reset = try step("reset")
    try addFast(from: "2026-03-01 20:00", to: "2026-03-02 06:00")

    try bench.undo(reset)

    #expect(
      remarks == ["The running fast now overlaps #1, 2026-03-01 20:00 to 2026-03-02 06:00, by 10h."]
    )
  }

  @Test func noTimerIsLeftWithoutItsRecord() throws {
    try bench.send("start", ["at": bench.typed("yesterday 15:00")])
    try bench.send("finish")
    let save = try step("save")
    try bench.send("history.remove", ["id": 1])

    try bench.undo(save)

    #expect(bench.state.fast.phase == .idle)
    #expect(bench.state.fast.record == nil)
  }

  @Test func aRestoredTimerShowsItsRecordAsItIsNow() throws {
    try bench.send("start", ["at": bench.typed("yesterday 15:00")])
    try bench.send("finish")
    let save = try step("save")
    try bench.send("history.update", ["id": 1, "end": bench.typed("06:00")])

    try bench.undo(save)

    #expect(try bench.state.fast.end == Bench.instant("2026-03-02 06:00"))
  }

  @Test func aRecordCannotTakeTheIDOfARunThatGoesOn() throws {
    let run = try bench.send("start", ["timer": "tea", "goal": "5m"])["run"]
    let refusal = try bench.refusal(
      "history.add", ["id": run, "start": bench.typed("05:00"), "end": bench.typed("06:00")])
    #expect(refusal.code == .conflict)
  }

  @Test func wipingAnEmptyStoreIsNoStep() throws {
    try bench.send("todo.add", ["text": "one"])
    try bench.send("wipe", ["confirm": true])
    let before = StoreState(bench.state)

    try bench.send("wipe", ["confirm": true])

    #expect(!bench.outcome.isRevision)
    #expect(StoreState(bench.state) == before)
  }

  private var remarks: [String] {
    (bench.outcome.result.value.json["remarks"].array ?? []).compactMap(\.string)
  }

  private func step(_ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:]) throws -> Step
  {
    try bench.send(name, arguments)
    return bench.step
  }

  private func addFast(from start: String, to end: String) throws {
    try bench.send("history.add", ["start": bench.typed(start), "end": bench.typed(end)])
  }
}
