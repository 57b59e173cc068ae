import Testing

@testable import Core

/// What is shared without asking, and how it waits for the network. It is Monday, 07:00.
struct AutomaticShareTests {
  let bench: Bench

  init() throws {
    bench = try Bench(config: "[share]\nurl = http://friends/topic\nauto = start, goal, finish")
  }

  @Test(arguments: [
    ("07:00", ["The fast started, with a goal of 16h."]),
    ("05:00", ["The fast started: 2h of 16h."]),
    ("14:00", ["The fast reached its goal: 17h of 16h."]),
  ])
  func aStartIsOneLine(time: String, expected: [String]) throws {
    try bench.send("start", ["at": bench.typed(time)])
    try bench.advance(to: "2026-03-02 07:00")
    #expect(bench.state.shares.map(\.message) == expected)
  }

  @Test func aStartPastTheGoalIsSharedWhereGoalsAreNot() throws {
    try bench.configure("[share]\nurl = http://friends/topic\nauto = start")
    try bench.send("start", ["at": bench.typed("14:00")])
    #expect(bench.state.shares.count == 1)
  }

  @Test func aShareThatFailedWaitsAndShowsWhy() throws {
    try bench.send("start")

    try failNextShare()

    #expect(bench.events == [])
    #expect(bench.state.nextShare == nil)
    #expect(bench.state.fast.sharingStatus == .uploading)
    #expect(bench.state.fast.sharingError == "No network.")
  }

  @Test func thePausesDoubleUpToFiveMinutes() throws {
    try bench.send("start")
    for shortest in [2, 4, 8, 16, 32, 64, 128, 256, 300, 300] {
      try failNextShare()
      let alarm = try #require(bench.state.nextAlarm(in: bench.zone))
      #expect((shortest...shortest * 5 / 4).contains(alarm.at - bench.now))
      bench.now = alarm.at
      try bench.send(own: alarm.action)
    }
  }

  @Test func whenTheNetworkIsBackAllGoOutInOrder() throws {
    try bench.send("start", ["goal": "1h"])
    try failNextShare()
    try bench.advance(to: "2026-03-02 08:00")
    try failNextShare()
    try bench.advance(to: "2026-03-02 09:00")

    var events: [JSON] = []
    while let share = bench.state.nextShare {
      events.append(share.payload["event"])
      try bench.send(own: SharingAnswer.sent(share))
    }

    #expect(events == ["start", "goalReached"])
    #expect(bench.state.fast.sharingStatus == .shared)
    #expect(bench.state.fast.sharingError == nil)
  }

  @Test func afterSixHoursItIsGivenUp() throws {
    try bench.send("start")
    try failNextShare()
    #expect(try bench.advance(to: "2026-03-02 12:59") == [])
    try failNextShare()

    let events = try bench.advance(to: "2026-03-02 13:01")

    #expect(events == ["shareFailed"])
    #expect(bench.state.shares.isEmpty)
    #expect(bench.state.fast.sharingStatus == .notShared)
    #expect(bench.state.fast.sharingError == "No network. It was given up after 6h.")
  }

  @Test func aPermanentErrorEndsItAtOnce() throws {
    try bench.send("start")
    try failNextShare(isPermanent: true)
    #expect(bench.events == ["shareFailed"])
    #expect(bench.state.shares.isEmpty)
  }

  @Test func askingForAShareEndsTheWaitAndAddsALineOfItsOwn() throws {
    try bench.send("start")
    try failNextShare()

    try bench.send("share")

    #expect(bench.state.nextShare?.event == .start)
    #expect(bench.state.shares.map(\.event) == [.start, .share])
  }

  @Test func aShareThatWasAskedForIsNotHeldUp() throws {
    try bench.send("start")
    try bench.send("start", ["timer": "tea", "goal": "1h"])
    try bench.send("share", ["timer": "tea"])

    try failNextShare()
    try failNextShare()

    #expect(bench.state.timers["tea"]?.sharingStatus == .notShared)
    #expect(bench.state.shares.map(\.timer) == ["fast"])
  }

  @Test func aFastThatIsDiscardedMeanwhileIsNotToldOfEvenAfterUndo() throws {
    try bench.send("start")
    try failNextShare()

    try bench.send("reset")
    try bench.undo()

    #expect(bench.state.shares.isEmpty)
    #expect(bench.state.fast.sharingStatus == .notShared)
  }

  @Test func aFastThatIsSavedMeanwhileIsStillToldOf() throws {
    try bench.send("start")
    try failNextShare()

    try bench.send("save")
    try failNextShare()

    #expect(bench.state.shares.count == 2)
    #expect(bench.state.fast.sharingError == "No network. It will be tried again.")
  }

  @Test func aFinishThatIsUndoneMeanwhileIsNotToldOf() throws {
    try bench.send("start")
    try bench.send(own: SharingAnswer.sent(try #require(bench.state.nextShare)))
    try bench.send("finish")
    let finish = bench.step
    try failNextShare()

    try bench.undo(finish)

    #expect(bench.state.shares.isEmpty)
    #expect(bench.state.fast.sharingStatus == .shared)
    #expect(bench.state.fast.sharingError == nil)
  }

  @Test func aGoalThatLiesAheadAgainIsNotToldOf() throws {
    try bench.send("start", ["goal": "1h"])
    try failNextShare()
    try bench.advance(to: "2026-03-02 08:00")

    try bench.send("adjust", ["goal": "5h"])

    #expect(bench.state.shares.map(\.event) == [.start])
  }

  @Test(arguments: [
    ("18h", "The fast started: 3h of 18h."),
    ("2h", "The fast reached its goal: 3h of 2h."),
  ])
  func aStartThatIsCorrectedMeanwhileIsToldOfAsItIs(goal: String, expected: String) throws {
    try bench.send("start")
    try failNextShare()

    try bench.send("adjust", ["start": bench.typed("04:00"), "goal": goal.json])
    try bench.advance(to: "2026-03-02 07:00")

    #expect(bench.state.shares.map(\.message) == [expected])
  }

  @Test func aFinishThatIsCorrectedMeanwhileKeepsItsAge() throws {
    try bench.send("start", ["at": bench.typed("05:00")])
    try bench.send(own: SharingAnswer.sent(try #require(bench.state.nextShare)))
    try bench.send("finish")
    try failNextShare()
    try bench.advance(to: "2026-03-02 08:00")

    try bench.send("adjust", ["start": bench.typed("04:00")])

    let messages = bench.state.shares.map { $0.dated(at: bench.now).message }
    #expect(messages == ["The fast finished at 3h of 16h. That was 1h ago."])
  }

  @Test(arguments: [(299, ""), (300, " That was 5m ago."), (7430, " That was 2h03m ago.")])
  func aLateShareSaysHowOldItIs(delay: Int, remark: String) throws {
    try bench.send("start")
    let share = try #require(bench.state.nextShare)

    let late = share.dated(at: bench.now + delay)

    #expect(late.message == "The fast started, with a goal of 16h." + remark)
  }

  @Test(arguments: ["[share]\nurl = http://friends/topic\nauto = goal", ""])
  func whatIsNoLongerToBeSharedIsDropped(settings: String) throws {
    try bench.send("start")
    try failNextShare()

    try bench.configure(settings)

    #expect(bench.state.shares.isEmpty)
    #expect(bench.state.fast.sharingStatus == .notShared)
  }

  private func failNextShare(isPermanent: Bool = false) throws {
    let share = try #require(bench.state.nextShare)
    try bench.send(
      own: SharingAnswer.failed(share, reason: "No network.", isPermanent: isPermanent))
  }
}
