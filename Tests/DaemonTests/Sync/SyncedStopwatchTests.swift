import Harness
import Testing

@testable import Core

/// On both machines, the stopwatch has been on the to-do "Buy milk" for an hour.
struct SyncedStopwatchTests {
  let pair: Pair

  init() async throws {
    pair = try await Pair.withTodo()
    try pair.laptop.send("track.start", ["todo": 1])
    try await pair.exchange()
    pair.wait(hours: 1)
  }

  @Test func itIsStartedOnOneMachineAndStoppedOnTheOther() async throws {
    try await expect(running: "Buy milk", runs: [])
    try pair.desktop.send("finish", ["timer": "track"])
    try await expect(running: nil, runs: [#""Buy milk" +shop 1h"#])
  }

  @Test func aCorrectionAndACancelTravel() async throws {
    try pair.desktop.send("track.update", ["note": "Mail", "addTags": ["new"]])
    try await expect(running: "Mail", runs: [])
    #expect(pair.laptop.state.tags["new"] != nil)
    try pair.laptop.send("reset", ["timer": "track"])
    try await expect(running: nil, runs: [])
  }

  @Test func ofTwoStartsTheLaterEndsTheEarlier() async throws {
    try pair.laptop.send("finish", ["timer": "track"])
    try await pair.exchange()
    try pair.laptop.send("track.start", ["note": "Mail"])
    pair.wait(hours: 2)
    try pair.desktop.send("track.start", ["note": "Call"])
    try await expect(running: "Call", runs: [#""Buy milk" +shop 1h"#, #""Mail" 2h"#])
    #expect(pair.laptop.state.syncConflicts.isEmpty)
  }

  @Test func ofTwoEndsTheEarlierStands() async throws {
    try pair.laptop.send("finish", ["timer": "track"])
    pair.wait(hours: 2)
    try pair.desktop.send("finish", ["timer": "track"])
    try await expect(running: nil, runs: [#""Buy milk" +shop 1h"#])
    #expect(pair.laptop.state.syncConflicts.isEmpty)
  }

  @Test func correctionsOfDifferentPartsAreAllKept() async throws {
    try pair.laptop.send("track.update", ["note": "Mail"])
    try pair.desktop.send("track.update", ["addTags": ["new"]])
    try await pair.exchange()
    #expect(pair.laptop.state.stopwatch?.activity.title == #""Mail" +shop +new"#)
  }

  @Test func correctionsOutlastAStopThatHadNotSeenThem() async throws {
    let start = try #require(pair.laptop.state.stopwatch?.start) - Length.hour
    try pair.laptop.send("track.update", ["note": "Mail", "addTags": ["new"], "start": start.json])
    try pair.desktop.send("finish", ["timer": "track"])
    try await expect(running: nil, runs: [#""Mail" +shop +new 2h"#])
    #expect(pair.conflictTexts == ["Buy milk"])
  }

  @Test func aCompletionThatKnewNothingOfTheRunEndsIt() async throws {
    try pair.laptop.send("finish", ["timer": "track"])
    try await pair.exchange()
    try pair.laptop.send("track.continue")
    pair.wait(hours: 2)
    try pair.desktop.send("todo.update", ["id": 1, "completed": true])
    pair.wait(hours: 3)
    try await expect(running: nil, runs: [#""Buy milk" +shop 1h"#, #""Buy milk" +shop 2h"#])
  }

  @Test func undoingAStopHasItGoOnEverywhere() async throws {
    try pair.desktop.send("finish", ["timer": "track"])
    try await pair.exchange()
    try pair.desktop.send("undo")
    try await expect(running: "Buy milk", runs: [])
  }

  @Test func undoingASwitchLeavesWhatTheOtherMachineHasFinished() async throws {
    try pair.laptop.send("track.start", ["note": "Mail"])
    try await pair.exchange()
    pair.wait(hours: 2)
    try pair.desktop.send("finish", ["timer": "track"])
    try await pair.exchange()
    try pair.laptop.send("undo")
    try await expect(running: nil, runs: [#""Buy milk" +shop 1h"#, #""Mail" 2h"#])
  }

  @Test func eachMachineCanTagARun() async throws {
    try pair.laptop.send("finish", ["timer": "track"])
    try await pair.exchange()
    try pair.laptop.send("history.update", ["id": 1, "addTags": ["a"]])
    try pair.desktop.send("history.update", ["id": 1, "addTags": ["b"], "removeTags": ["shop"]])
    try await pair.exchange()
    #expect(Set(pair.laptop.state.history.first?.tags ?? []) == ["a", "b"])
  }

  @Test func aRunFromBeforeTheJoinTravels() async throws {
    let other = try await Pair { _, desktop in try desktop.send("track.start", ["note": "Mail"]) }
    #expect(other.laptop.state.stopwatch?.note == "Mail")
  }

  @Test(arguments: 1...30, [true, false])
  func afterAnyActionsBothAgreeAndNoRunIsLost(seed: Int, discards: Bool) async throws {
    var random = Seeded(seed)
    var started: Set<String> = []
    for step in 0..<40 {
      let machine = random.pick([pair.laptop, pair.desktop])
      let command = Self.command("Run \(step)", discards: discards, &random)
      // Many are refused, as a stop is while nothing runs.
      _ = try? machine.send(ChangeRequest(.command(command), from: .client, in: .vigil))
      if let run = machine.state.stopwatch?.run { started.insert(run) }
      if random.oneIn(3) { try await machine.syncNow() }
      pair.wait(hours: random.number(below: 2))
    }
    try await pair.group.exchange(pair.laptop, pair.desktop)
    try await pair.exchange()

    let state = pair.laptop.state
    #expect(Invariants.violations(in: state.json) == [])
    let lost = started.filter { run in state.history[run] == nil && state.stopwatch?.run != run }
    #expect(discards || lost.isEmpty)
  }

  private static func command(_ note: String, discards: Bool, _ random: inout Seeded) -> Command {
    let tags: [JSON] = ["a", "a.b", "shop"]
    let keeping = [
      Command("track.start", ["note": note.json, "tags": [random.pick(tags)]]),
      Command("track.start", ["todo": 1]), Command("track.continue"),
      Command("track.update", ["note": note.json]), Command("finish", ["timer": "track"]),
      Command("history.update", ["id": "last", "addTags": [random.pick(tags)]]),
      Command("todo.update", ["id": 1, "completed": random.pick([true, false])]),
      Command("tag.rename", ["name": random.pick(tags), "to": random.pick(tags)]),
      Command("purge", ["confirm": true]),
    ]
    let discarding = [
      Command("undo"), Command("undo"), Command("redo"), Command("sync.undo"),
      Command("reset", ["timer": "track"]), Command("history.remove", ["id": "last"]),
    ]
    return random.pick(discards ? keeping + discarding : keeping)
  }

  private func expect(
    running note: String?, runs: [String], sourceLocation: SourceLocation = #_sourceLocation
  ) async throws {
    try await pair.exchange()
    for state in [pair.laptop.state, pair.desktop.state] {
      let ended = state.runs(of: GoalTimer.track, endedOn: .all).map { run in
        "\(run.activity.title) \(Length.text(run.length))"
      }
      #expect(state.stopwatch?.note == note, sourceLocation: sourceLocation)
      #expect(ended == runs, sourceLocation: sourceLocation)
    }
  }
}

struct SyncedPrerequisiteTests {
  @Test func aCircleThatAMergeMakesBlocksNothing() async throws {
    let pair = try await Pair { laptop, _ in
      try laptop.send("todo.add", ["text": "First"])
      try laptop.send("todo.add", ["text": "Second"])
    }
    try pair.laptop.send("todo.update", ["id": 1, "after": [2]])
    try pair.desktop.send("todo.update", ["id": 2, "after": [1]])
    try await pair.exchange()
    #expect(pair.laptop.state.todos.map(\.after.count) == [1, 1])
    #expect(Blockers(in: pair.laptop.state).blockedTodos == [])
  }
}
