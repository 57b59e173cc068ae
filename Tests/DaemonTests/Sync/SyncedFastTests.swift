import Testing

@testable import Core

struct SyncedFastTests {
  @Test func twoFinishesMakeOneRecordWithTheEarlierEnd() async throws {
    let pair = try await Pair.withRunningFast()
    let first = try pair.desktop.send("finish")
    pair.wait(hours: 2)
    try pair.laptop.send("finish")
    try await pair.exchange()
    #expect(pair.laptop.state.history.map(\.end.json) == [first["end"]])
  }

  @Test func aCorrectionOutranksAnEarlierFinish() async throws {
    let pair = try await Pair.withRunningFast()
    try pair.desktop.send("finish")
    pair.wait(hours: 2)
    try pair.laptop.send("finish")
    let corrected = pair.laptop.now - Length.hour
    try pair.laptop.send("history.update", ["id": "last", "end": corrected.json])
    try await pair.exchange()
    #expect(pair.desktop.state.history.map(\.end) == [corrected])
  }

  @Test func aFinishStandsAgainstALaterCancel() async throws {
    let pair = try await Pair.withRunningFast()
    let finished = try pair.desktop.send("finish")
    try pair.laptop.send("reset")
    try await pair.exchange()
    #expect(pair.laptop.state.fast.json == finished)
  }

  @Test func aCorrectedStartStandsAgainstACancelThatHadNotSeenIt() async throws {
    let pair = try await Pair.withRunningFast()
    let adjusted = try pair.laptop.send("adjust", ["start": pair.laptop.now.json])
    try pair.desktop.send("reset")
    try await pair.exchange()
    #expect(pair.desktop.state.fast.json == adjusted)
  }

  @Test func aNoteStaysOnAFastThatRunsAgainAndIsFinishedElsewhere() async throws {
    let pair = try await Pair.withRunningFast()
    try pair.laptop.send("finish", ["note": "Easy"])
    var request = ChangeRequest(.command(Command("start")), from: .client, in: .vigil)
    request.operation = .perform(TimerAction.reopen(GoalTimer.fast))
    try pair.laptop.send(request)
    try await pair.exchange()
    #expect(pair.conflictTexts == [])

    try pair.desktop.send("finish")
    try await pair.exchange()
    #expect(pair.laptop.state.history.map(\.note) == ["Easy"])
  }

  @Test func twoRunningFastsBecomeOneFromTheEarlierStart() async throws {
    let pair = try await Pair()
    let first = try pair.desktop.send("start")
    pair.wait(hours: 1)
    try pair.laptop.send("start")
    try await pair.exchange()
    #expect(pair.laptop.state.fast.start.json == first["start"])

    try pair.laptop.send("finish")
    try await pair.exchange()
    #expect(pair.desktop.state.fast.phase == .finished)
    #expect(pair.desktop.state.history.count == 1)
    #expect(pair.desktop.state.syncConflicts.isEmpty)
  }

  @Test(arguments: ["reset", "save"])
  func puttingTheFastAwayTravels(action: String) async throws {
    let pair = try await Pair.withRunningFast()
    try pair.desktop.send(action)
    try await pair.exchange()
    #expect(pair.laptop.state.fast.phase == .idle)
  }

  @Test func undoingAFinishHasItRunAgainEverywhere() async throws {
    let pair = try await Pair.withRunningFast()
    try pair.desktop.send("finish")
    try await pair.exchange()
    try pair.desktop.send("undo")
    try await pair.exchange()
    #expect(pair.laptop.state.fast.phase == .running)
    #expect(pair.laptop.state.history.isEmpty)
  }

  @Test func aFastFromElsewhereAlertsAtItsGoalOnce() async throws {
    let pair = try await Pair.withRunningFast()
    pair.wait(hours: 16)
    #expect(try pair.desktop.fireAlarms() == ["goalReached"])
    try pair.laptop.send("todo.add", ["text": "Something else"])
    try await pair.exchange()
    #expect(try pair.desktop.fireAlarms() == [])
  }

  @Test func aLaunchHearsOfAFinishBeforeItAlerts() async throws {
    let pair = try await Pair.withRunningFast()
    try pair.desktop.send("finish")
    try await pair.desktop.sync()
    pair.wait(hours: 20)
    try pair.laptop.launch(with: pair.laptop.state)
    #expect(try pair.laptop.fireAlarms() == [])
    try await pair.laptop.sync()
    #expect(try pair.laptop.fireAlarms() == [])
  }

  @Test func aTargetThatNeverAnswersHoldsAnOverdueAlertForTwoSeconds() async throws {
    let pair = try await Pair.withRunningFast()
    pair.wait(hours: 20)
    try pair.laptop.launch(with: pair.laptop.state)
    #expect(pair.laptop.state.nextAlarm(in: .utc)?.at == pair.laptop.now + 2)
  }

  @Test func theLastingGoalTravels() async throws {
    let pair = try await Pair()
    try pair.laptop.send("goal.set", ["goal": "20h"])
    try await pair.exchange()
    #expect(pair.desktop.state.fast.goal == 20 * Length.hour)
  }

  @Test func aGoalInTheSettingsStays() async throws {
    let pair = try await Pair { laptop, _ in try laptop.send("goal.set", ["goal": "20h"]) }
    try pair.desktop.configure("[fast]\ngoal = 14h")
    try await pair.group.exchange(pair.desktop, pair.laptop)
    #expect(pair.laptop.state.fast.goal == 20 * Length.hour)
    #expect(pair.desktop.state.fast.goal == 14 * Length.hour)
  }

  @Test func anotherTimerStaysAndItsHistoryTravels() async throws {
    let pair = try await Pair()
    try pair.laptop.send("start", ["timer": "tea", "goal": "5m"])
    try pair.laptop.send("finish", ["timer": "tea"])
    try await pair.exchange()
    #expect(pair.desktop.state.timers["tea"] == nil)
    #expect(pair.desktop.state.history.map(\.timer) == ["tea"])
  }

  @Test func twoMachinesThatReadTheSameTapsMakeOneFast() async throws {
    let pair = try await Pair()
    for button in [Tap.Button.start, .finish] {
      pair.wait(hours: 8)
      let tap = Tap(
        id: button.rawValue, button: button, at: pair.group.now, expires: pair.group.now)
      try pair.laptop.receive(tap)
      try pair.desktop.receive(tap)
    }
    try await pair.exchange()
    #expect(pair.laptop.state.history.map(\.length) == [8 * Length.hour])
  }

  @Test func aTapWhoseFastWasCancelledElsewhereStartsNone() async throws {
    let pair = try await Pair()
    let tap = Tap(id: "tap", button: .start, at: pair.group.now, expires: pair.group.now)
    try pair.laptop.receive(tap)
    try pair.laptop.send("reset")
    try await pair.exchange()
    try pair.desktop.receive(tap)
    #expect(pair.desktop.state.fast.phase == .idle)
  }

  // MARK: Overlaps

  func overlapping() async throws -> Pair {
    let pair = try await Pair()
    try pair.laptop.send(
      "history.add", ["start": "2026-01-01T20:00:00Z", "end": "2026-01-02T12:00:00Z"])
    try pair.desktop.send(
      "history.add", ["start": "2026-01-02T10:00:00Z", "end": "2026-01-02T22:00:00Z"])
    try await pair.exchange()
    return pair
  }

  @Test func overlappingFastsAreAConflictUntilOneIsCorrected() async throws {
    let pair = try await overlapping()
    #expect(pair.laptop.state.syncConflicts.map(\.reason) == [.overlap])
    try pair.laptop.send("history.update", ["id": 1, "end": "2026-01-02T09:00:00Z"])
    #expect(pair.laptop.state.sync.conflicts == 0)
    try await pair.exchange()
    #expect(pair.desktop.state.sync.conflicts == 0)
  }

  @Test func anOverlapCanBeAccepted() async throws {
    let pair = try await overlapping()
    try pair.keep("current", on: pair.laptop)
    try await pair.exchange()
    #expect(pair.desktop.state.sync.conflicts == 0)
    #expect(pair.desktop.state.history.count == 2)
  }

  @Test(arguments: [true, false])
  func anOverlapFromAFileIsNoConflict(isFromBeforeSetup: Bool) async throws {
    let file = try await overlapping().laptop.state
    let pair = try await Pair { laptop, _ in
      if isFromBeforeSetup { try laptop.importing(file) }
    }
    try pair.laptop.importing(file)
    try await pair.exchange()
    #expect(pair.desktop.state.history.count == 2)
    #expect(pair.desktop.state.syncConflicts.isEmpty)
  }
}
