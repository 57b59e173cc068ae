import Testing

@testable import Core

/// What a press of a button on the phone does.
struct TapTests {
  let phone: PhoneBench

  /// It is Friday.
  init() throws {
    phone = try PhoneBench(at: "2026-03-06 07:00", config: "[fast]\nsaturday = 18h")
  }

  @Test func aWeekendOfTapsGivesEachFastItsTimesAndItsDaysGoal() throws {
    try spendWeekendAway()

    let fasts = phone.state.history.sorted { first, second in first.start < second.start }
    #expect(try fasts.map(\.start) == ["2026-03-06 20:00", "2026-03-07 19:00"].map(Bench.instant))
    #expect(try fasts.map(\.end) == ["2026-03-07 12:30", "2026-03-08 11:00"].map(Bench.instant))
    #expect(fasts.map(\.goal) == [16 * Length.hour, 18 * Length.hour])
    #expect(try phone.state.fast.start == Bench.instant("2026-03-08 20:00"))
  }

  @Test func aWeekendOfTapsRaisesNoAlertAndPostsOnlyItsEnd() throws {
    try spendWeekendAway()

    #expect(
      phone.events.filter { $0 != "phone.tap" } == ["start", "finish", "start", "finish", "start"])
    #expect(phone.steps.count == 2)
  }

  @Test func eachTapCountsOnceAcrossLaunchesAndPolls() throws {
    try spendWeekendAway()
    let rev = phone.state.rev

    try phone.launch()
    try phone.advance(to: "2026-03-09 08:00")

    #expect(phone.state.rev == rev)
  }

  @Test func aFinishBeforeTheGoalKeepsTheOverdueAlertFromComing() throws {
    try phone.send("start")
    phone.isRunning = false
    try phone.tap(.finish, at: "2026-03-06 20:00")
    try phone.advance(to: "2026-03-07 09:00")

    try phone.launch()

    #expect(phone.events == ["finish", "phone.tap"])
  }

  @Test func withoutTheServerTheOverdueAlertComesAfterTenSeconds() throws {
    try phone.send("start")
    try phone.send("start", ["timer": "tea", "goal": "17h"])
    phone.fault = .offline
    phone.bench.now = try Bench.instant("2026-03-07 09:00")
    try phone.bench.send(own: ResumeFromSuspend(secondsAsleep: Day.length))

    try phone.work()
    #expect(phone.state.timers["tea"]?.phase == .finished)
    #expect(!phone.state.fast.goalReached)

    try phone.advance(to: "2026-03-07 09:00:10")
    #expect(phone.state.fast.goalReached)
  }

  @Test(arguments: [false, true])
  func aDoubledTapDoesNoHarm(isPolledBetween: Bool) throws {
    try phone.tap(.start)
    if isPolledBetween { try phone.send("phone.check") }
    phone.bench.now = phone.bench.now + 1
    try phone.tap(.start)
    try phone.send("phone.check")

    #expect(try phone.fates == [.applied, .doubled])
    #expect(phone.state.notices.map(\.summary) == ["Started on the phone"])
  }

  @Test func aFinishWithNoFastAltersNothing() throws {
    try phone.tap(.finish)
    try phone.send("phone.check")

    #expect(try phone.fates == [.notRunning])
    #expect(phone.state.history.isEmpty)
  }

  @Test func aStartDuringAFastAltersNothing() throws {
    try phone.send("start")
    let fast = phone.state.fast
    try phone.tap(.start, at: "2026-03-06 09:00")
    try phone.send("phone.check")

    #expect(try phone.fates == [.alreadyRunning])
    #expect(phone.state.fast == fast)
  }

  @Test(arguments: [
    [Command("reset")], [Command("wipe", ["confirm": true])],
    [Command("finish"), Command("history.remove", ["id": "last"])],
    [Command("finish"), Command("history.update", ["id": "last", "end": "2026-03-06T11:30:00Z"])],
  ])
  func aFinishGivesWayToALaterDecisionOnThatFastsEnd(changes: [Command]) throws {
    try finishOnPhone(before: changes)

    #expect(try phone.fates == [.superseded])
    #expect(try !phone.state.history.map(\.end).contains(Bench.instant("2026-03-06 12:00")))
    #expect(phone.state.notices.map(\.summary) == ["A tap on the phone changed nothing"])
  }

  @Test(arguments: [
    (Command("goal.set", ["goal": "18h"]), 16), (Command("adjust", ["goal": "18h"]), 18),
    (Command("adjust", ["start": "2026-03-06T05:00:00Z"]), 16), (Command("finish"), 16),
  ])
  func aFinishCountsAsIfItHadComeBefore(change: Command, goal: Int) throws {
    try finishOnPhone(before: [change])

    #expect(try phone.state.history.map(\.end) == [Bench.instant("2026-03-06 12:00")])
    #expect(phone.state.history.map(\.goal) == [goal * Length.hour])
  }

  @Test func aStartAndAFinishBeforeTheRunningFastAreOneStepForUndo() throws {
    phone.fault = .offline
    try phone.tap(.start)
    try phone.tap(.finish, at: "2026-03-06 20:00")
    try phone.advance(to: "2026-03-07 07:00")
    try phone.send("start")
    let running = phone.state.fast
    try receiveWaitingTaps()
    #expect(phone.state.history.map(\.length) == [13 * Length.hour])

    try phone.bench.undo()

    #expect(try phone.fates == [.undone, .undone])
    #expect(phone.state.fast == running)
  }

  @Test(arguments: [
    ("2026-03-06 08:00", LateAction.Fate.applied), ("2026-03-06 11:00", .unfinished),
  ])
  func aStartAtTheDeskIsTheTappedFastWithinThreeHours(time: String, fate: LateAction.Fate) throws {
    phone.fault = .offline
    try phone.tap(.start)
    try phone.advance(to: time)
    try phone.send("start")

    phone.fault = nil
    try phone.send("phone.check")

    #expect(try phone.fates == [fate])
    #expect(
      try phone.state.fast.start == Bench.instant(fate == .applied ? "2026-03-06 07:00" : time))
  }

  @Test func aFinishThatWasShownAsUnusedLeavesALaterBackdatedStartAlone() throws {
    try phone.tap(.finish)
    try phone.advance(to: "2026-03-06 08:00")
    try phone.send("start", ["at": phone.bench.typed("06:00")])
    #expect(phone.state.fast.phase == .running)
  }

  @Test(arguments: [
    Command("todo.add", ["text": "Bins"]), Command("goal.set", ["goal": "14h"]),
    Command("start", ["timer": "tea", "goal": "5m"]),
  ])
  func otherWorkAtTheDeskDoesNotOutweighATap(change: Command) throws {
    try phone.tap(.start)
    phone.bench.now = phone.bench.now + Length.hour
    try phone.bench.send(batch: [change])
    try phone.send("phone.check")

    #expect(try phone.fates == [.applied])
  }

  @Test func aStartWithinARecordedFastAltersNothing() throws {
    try phone.tap(.start)
    phone.bench.now = try Bench.instant("2026-03-06 12:00")
    let times = try ["2026-03-05 20:00", "2026-03-06 11:00"].map(phone.bench.typed)
    try phone.send("history.add", ["start": times[0], "end": times[1]])
    try phone.send("phone.check")

    #expect(try phone.fates == [.conflicting])
    #expect(phone.state.fast.phase == .idle)
  }

  @Test func undoTakesATapBackForGood() throws {
    try receive(Tap.Button.start, secondsAhead: -60)
    #expect(phone.bench.outcome.isUndoable)

    try phone.bench.undo()
    try receive(Tap.Button.start, secondsAhead: -60)

    #expect(phone.state.fast.phase == .idle)
  }

  @Test func aTapFromAClockThatIsALittleAheadCountsAsNow() throws {
    try receive(.start, secondsAhead: 30)
    #expect(phone.state.fast.start == phone.bench.now)
  }

  @Test func aTapFarInTheFutureAltersNothing() throws {
    try receive(.start, secondsAhead: Day.length)
    #expect(try phone.fates == [.conflicting])
  }

  @Test func twoStoresThatReadOneTapMakeOneRun() throws {
    let other = try PhoneBench(at: "2026-03-06 07:00")
    try other.send("todo.add", ["text": "Makes the ids differ"])
    for store in [phone, other] {
      try store.tap(.start)
      try store.send("phone.check")
    }
    #expect(phone.state.fast.run != nil)
    #expect(phone.state.fast.run == other.state.fast.run)
  }

  @Test func moreTapsThanOneLookBringsAllArrive() throws {
    for _ in 0..<Sighting.tapLimit {
      try phone.tap(.finish)
    }
    try phone.tap(.start)
    try phone.send("phone.check")
    #expect(phone.state.fast.phase == .running)
  }

  @Test func aTapFromBeforeUnpairingCountsAndALaterOneDoesNot() throws {
    phone.fault = .offline
    try phone.tap(.start)
    try phone.send("phone.off")
    try phone.tap(.finish, at: "2026-03-06 08:00")

    phone.fault = nil
    try phone.advance(to: "2026-03-06 09:00")

    #expect(try phone.fates == [.applied])
    #expect(phone.state.fast.phase == .running)
    #expect(phone.waiting.isEmpty)
  }

  @Test func aWipeKeepsThePairingAndAppliesNoTapAgain() throws {
    try spendWeekendAway()
    try phone.send("wipe", ["confirm": true])
    try phone.send("phone.check")

    #expect(phone.state.history.isEmpty)
    #expect(try phone.fates == [])
    #expect(phone.state.phone.status == .ready)
  }

  @Test func aShareTellsOfTheTimeOfTheTapUnlessThatIsLongAgo() throws {
    try phone.bench.configure("[share]\nurl = https://ntfy.example/friends\nauto = start, finish")
    phone.isRunning = false
    try phone.tap(.start, at: "2026-03-06 20:00")
    try phone.tap(.finish, at: "2026-03-07 12:00")
    try phone.advance(to: "2026-03-07 14:00")
    try phone.launch()

    let messages = phone.state.shares.map { $0.dated(at: phone.bench.now).message }
    #expect(messages == ["The fast finished at 16h of 16h. That was 2h ago."])
  }

  @Test func aTapThatMayHaveExpiredIsNamedForAWeek() throws {
    phone.isRunning = false
    try phone.advance(to: "2026-03-11 07:00")
    try phone.launch()

    let gap = try #require(phone.report.details.gap)
    #expect(try [gap.from, gap.to] == ["2026-03-06 07:00", "2026-03-08 07:00"].map(Bench.instant))
    #expect(phone.state.notices.map(\.summary) == ["A tap on the phone may be missing"])
    for day in 12...18 {
      try phone.advance(to: "2026-03-\(day) 07:00")
    }
    #expect(try phone.report.details.gap == nil)
  }

  /// Taps are numbered from one, but a stored tap that has lost its number is read as zero.
  @Test(arguments: [0, -1])
  func aStoredTapWithoutAProperNumberIsStillJudged(number: Int) throws {
    let now = phone.bench.now
    var tap = LateAction(id: "one", deed: .finish, at: now, expires: now + Tap.delay)
    tap.number = number
    try phone.bench.send(own: PlantTap(tap: tap))

    try phone.work()

    #expect(try phone.fates == [.notRunning])
  }

  /// Finish is tapped at noon, and fetched only after these changes at the desk an hour later.
  private func finishOnPhone(before changes: [Command]) throws {
    try phone.send("start")
    phone.fault = .offline
    try phone.tap(.finish, at: "2026-03-06 12:00")
    try phone.advance(to: "2026-03-06 13:00")
    for change in changes {
      try phone.bench.send(batch: [change])
    }
    phone.fault = nil
    try phone.send("phone.check")
  }

  /// Hands the store the taps that the server has, and lets it apply the first and do no more.
  private func receiveWaitingTaps() throws {
    let bench = phone.bench
    let job = try #require(bench.state.phoneJobs.first)
    try bench.send(own: job.answer(.saw(Sighting(taps: phone.taps, held: []))))
    try bench.send(own: TapAction(tap: #require(bench.state.nextLateAction)))
  }

  private func spendWeekendAway() throws {
    phone.isRunning = false
    try phone.tap(.start, at: "2026-03-06 20:00")
    try phone.tap(.finish, at: "2026-03-07 12:30")
    try phone.tap(.start, at: "2026-03-07 19:00")
    try phone.tap(.finish, at: "2026-03-08 11:00")
    try phone.tap(.start, at: "2026-03-08 20:00")
    try phone.advance(to: "2026-03-09 06:30")
    try phone.launch()
  }

  /// Hands the store one tap, and lets it apply that and do no more.
  private func receive(_ button: Tap.Button, secondsAhead: Int) throws {
    let bench = phone.bench
    let tap = Tap(id: "one", button: button, at: bench.now + secondsAhead, expires: bench.now)
    let job = try #require(bench.state.phoneJobs.first)
    try bench.send(own: job.answer(.saw(Sighting(taps: [tap], held: []))))
    if let next = bench.state.nextLateAction { try bench.send(own: TapAction(tap: next)) }
  }
}

/// Stores a tap as it is, without the checks that an arriving one gets.
private struct PlantTap: DaemonAction {
  let tap: LateAction
  let command = Command("plant")

  func reduce(in transaction: inout Transaction) {
    transaction.put(tap)
  }
}
