import Harness
import Testing

@testable import Core

/// What the phone's server is given for a state.
struct PhonePlanTests {
  let phone: PhoneBench

  /// It is Monday.
  init() throws {
    phone = try PhoneBench(at: "2026-03-02 20:00")
  }

  @Test func aTokenThatRelease2PutIntoTheButtonsIsNamedAndTheServerProbed() throws {
    let upgraded = try PhoneBench()
    var pairing = try #require(upgraded.state.pairing(.active))
    pairing.login = try Pairing.Login(json: ["tokenDigest": 0, "isInButtons": true])
    upgraded.bench.state.set(Pairing.self, pairing.key, pairing.row)

    try upgraded.launch()

    #expect(upgraded.steps == [.probe])
    #expect(upgraded.state.notices.map(\.summary) == ["Replace the phone's token"])
  }

  @Test func aStartPostsTheCardAndSchedulesTheAlert() throws {
    try phone.send("start")

    #expect(phone.card?.body == "Fasting since Mon 20:00, goal at Tue 12:00.")
    #expect(phone.card?.buttons == [.start, .finish])
    #expect(try phone.waiting[.alert]?.dueAt == Bench.instant("2026-03-03 12:00"))
  }

  /// A phone that catches up asks only for what was posted after the newest message that it has.
  @Test func whatWaitsIsPostedAfterAllThatGoesOutAtOnce() throws {
    try phone.bench.configure("[reminders]\nstart = 21:00")
    try phone.work()
    let times = try ["2026-03-01 20:00", "2026-03-02 12:00"].map(phone.bench.typed)
    let changes = [
      Command("history.add", ["start": times[0], "end": times[1]]), Command("start"),
      Command("adjust", ["goal": "18h"]), Command("finish"),
    ]
    for change in changes {
      phone.steps = []
      try phone.bench.send(batch: [change])
      try phone.work()
      #expect(phone.steps.contains { $0.reachesPhoneAtOnce }, "\(change.name)")
      #expect(phone.steps.last == phone.waiting.values.first.map(PhoneStep.post), "\(change.name)")
    }
  }

  @Test func adjustingMovesTheAlert() throws {
    try phone.send("start")
    try phone.send("adjust", ["goal": "18h"])
    #expect(try phone.waiting[.alert]?.dueAt == Bench.instant("2026-03-03 14:00"))
  }

  @Test(arguments: ["finish", "save", "reset", "phone.off"])
  func theAlertIsWithdrawnBy(action: String) throws {
    try phone.send("start")
    try phone.send(action)
    #expect(phone.waiting.isEmpty)
  }

  @Test func whatChangesNothingOnThePhonePostsNothing() throws {
    try phone.send("start")
    try phone.send("finish", ["note": "private"])
    phone.steps = []

    try phone.send("save")
    try phone.send("start", ["timer": "tea", "goal": "5m"])
    try phone.launch()
    try phone.advance(to: "2026-03-04 20:00")

    #expect(phone.steps == [])
  }

  @Test func anUndoneFinishDoesNotRepeatTheAlert() throws {
    try phone.send("start")
    try phone.advance(to: "2026-03-03 12:30")
    try phone.bench.send("finish")
    let finish = phone.bench.step
    try phone.work()

    try phone.bench.undo(finish)
    try phone.work()

    #expect(phone.alerts.count == 1)
  }

  @Test func aCorrectionThatLeavesTheGoalPassedDoesNotRepeatTheAlert() throws {
    try phone.send("start")
    try phone.advance(to: "2026-03-03 12:30")
    try phone.send("adjust", ["start": phone.bench.typed("2026-03-02 20:05")])
    #expect(phone.alerts.count == 1)
  }

  @Test func aDeliveredAlertIsTakenOffThePhoneBeforeTheNextIsScheduled() throws {
    try phone.send("start")
    try phone.advance(to: "2026-03-03 12:30")
    phone.steps = []

    try phone.send("adjust", ["goal": "20h"])

    #expect(phone.steps.first == .withdraw(.alert))
    #expect(try phone.waiting[.alert]?.dueAt == Bench.instant("2026-03-03 16:00"))
  }

  @Test func aGoalThatPassedOfflineIsAnnouncedOnceTheServerIsBack() throws {
    phone.fault = .offline
    try phone.send("start")
    try phone.advance(to: "2026-03-03 12:30")
    #expect(phone.state.phone.problem == .unreachable)

    phone.fault = nil
    try phone.advance(to: "2026-03-03 12:31")

    #expect(phone.alerts.count == 1)
    #expect(phone.state.phone.status == .ready)
  }

  @Test func aGoalThatPassedBeforePairingIsNotAnnounced() throws {
    try phone.send("phone.off")
    try phone.send("start", ["at": phone.bench.typed("2026-03-01 20:00")])
    try phone.send("phone.setup", ["url": "ntfy.example"])
    #expect(phone.alerts == [])
  }

  @Test func aGoalOfExactlyThreeDaysIsScheduledAtOnce() throws {
    try phone.send("start", ["goal": "72h"])
    #expect(phone.waiting[.alert] != nil)
  }

  @Test func aFurtherGoalIsScheduledWhenItComesInRange() throws {
    try phone.send("start", ["goal": "72h30m"])
    try phone.advance(to: "2026-03-02 20:29:40")
    #expect(phone.waiting[.alert] == nil)
    #expect(phone.state.phoneJobs.first?.pause(afterLooks: 1, at: phone.bench.now) == 20)

    try phone.advance(to: "2026-03-02 20:30")
    #expect(try phone.waiting[.alert]?.dueAt == Bench.instant("2026-03-05 20:30"))
  }

  @Test func anAlertThatTheServerHasLostIsScheduledAgain() throws {
    try phone.send("start")
    phone.loseEverything()
    try phone.advance(to: "2026-03-02 20:01")
    #expect(phone.waiting[.alert] != nil)
  }

  @Test func aLostReplyDoesNotDoubleAMessage() throws {
    phone.fault = .replyLost
    try phone.send("start", ["at": phone.bench.typed("2026-03-01 20:00")])
    phone.fault = nil
    try phone.advance(to: "2026-03-02 20:01")
    #expect(phone.alerts.count == 1)
  }

  @Test func aServerThatKeepsNothingIsNamedAndNotSentToWithoutEnd() throws {
    phone.fault = .forgetful
    try phone.send("start")
    #expect(phone.state.phone.problem == .unsuitable)
    #expect(phone.steps.count < 10)
  }

  @Test func aDaemonThatKeepsRemovingTheAlertIsNotFoughtEachMinute() throws {
    try phone.send("start")
    for _ in 0..<60 {
      phone.loseEverything()
      try phone.advance(to: phone.bench.now + Length.minute)
    }
    #expect(phone.steps.count < 10)
  }

  @Test func tapsStillArriveWhileTheQuotaIsSpent() throws {
    phone.fault = .quotaSpent
    try phone.send("start")
    try phone.tap(.finish, at: "2026-03-02 20:01")
    try phone.advance(to: "2026-03-02 20:02")

    #expect(phone.state.fast.phase == .finished)
    #expect(phone.state.phone.problem == .quota)
  }

  @Test func beforeASuspendNoLookHoldsUpTheSteps() throws {
    try phone.bench.send("start")
    try phone.bench.send(own: PrepareForSuspend())
    let job = try #require(phone.state.phoneJobs.first)

    try phone.bench.send(own: job.answer(.took(job.step(at: phone.bench.stamp))))

    #expect(phone.state.phoneJobs.map(\.isSending) == [true])
  }

  @Test func aPollThatFindsNothingIsNotStored() throws {
    try phone.send("start")
    let before = StoreState(phone.state)
    try phone.advance(to: "2026-03-02 20:59")
    #expect(StoreState(phone.state) == before)
  }

  @Test func unpairingOfflineWithdrawsLater() throws {
    try phone.send("start")
    phone.fault = .offline
    try phone.send("phone.off")
    #expect(phone.state.phone.json == ["status": "unset"])
    #expect(try phone.report.details.withdrawalErrors == ["No network."])

    phone.fault = nil
    try phone.advance(to: "2026-03-02 21:00")

    #expect(phone.waiting.isEmpty)
    #expect(phone.state.phoneJobs.isEmpty)
  }

  @Test func aServerThatIsGoneForGoodIsGivenUpAfterThreeDays() throws {
    phone.fault = .offline
    try phone.send("phone.off")
    try phone.advance(to: "2026-03-05 20:00")
    #expect(phone.state.phoneJobs.isEmpty)
  }

  @Test func aFailedSetupLeavesThePairingThatWorks() throws {
    phone.fault = .quotaSpent
    try phone.send("phone.setup", ["url": "https://typo.example"])
    #expect(phone.state.phone.status == .failed)

    phone.fault = nil
    try phone.send("phone.check")
    #expect(phone.state.phone.json == ["status": "ready", "server": "https://ntfy.example"])
  }

  @Test(arguments: [
    "https://ntfy.sh/secret", "https://me:secret@ntfy.sh", "ftp://secret", "", "a secret",
  ])
  func whatIsNoServersAddressIsRefusedAndNotRepeated(url: String) throws {
    let refusal = try phone.bench.refusal("phone.setup", ["url": url.json])
    #expect(!refusal.message.contains("secret"))
  }

  @Test func anExportHasNothingOfThePhone() throws {
    #expect(!phone.bench.exportText.contains("ntfy"))
  }

  // MARK: Reminders

  @Test func theNextReminderWaitsOnTheServerUnlessAFastRuns() throws {
    try phone.bench.configure("[reminders]\nstart = 21:00")
    try phone.work()
    #expect(try phone.waiting.values.map(\.dueAt) == [Bench.instant("2026-03-02 21:00")])
    #expect(phone.waiting.values.map(\.buttons) == [[.start, .finish]])

    try phone.send("start")
    #expect(Array(phone.waiting.keys) == [.alert])
  }

  @Test func tomorrowsReminderLeavesTodaysOnThePhone() throws {
    try phone.bench.configure("[reminders]\nstart = 21:00")
    try phone.work()
    phone.steps = []

    try phone.advance(to: "2026-03-02 21:00")

    #expect(try phone.waiting.values.map(\.dueAt) == [Bench.instant("2026-03-03 21:00")])
    #expect(phone.steps.count == 1)
  }

  @Test func anOrdinaryDayUsesUnderTwentyMessages() throws {
    try phone.bench.configure("[reminders]\nstart = 20:00")
    let tapsEachDay = 2
    for day in 3...6 {
      phone.steps = []
      try phone.tap(.finish, at: "2026-03-0\(day) 12:20")
      try phone.advance(to: "2026-03-0\(day) 12:21")
      try phone.tap(.start, at: "2026-03-0\(day) 20:05")
      try phone.advance(to: "2026-03-0\(day) 20:06")
      try phone.send("adjust", ["start": phone.bench.typed("2026-03-0\(day) 20:00")])
    }
    #expect(phone.steps.count + tapsEachDay == 12)
  }

  // MARK: Any order of things

  @Test(arguments: 1...60)
  func theServerEndsUpRightAndNoAlertComesTwice(seed: Int) throws {
    var random = Seeded(seed)
    try phone.bench.configure("[reminders]\nstart = 20:00")
    var steps: [Step] = []
    for _ in 0..<80 {
      try doSomething(&random, steps: &steps)
    }
    phone.fault = nil
    try phone.launch()
    try phone.send("phone.check")

    let now = phone.bench.now
    let goalInRange = phone.state.fast.goalAt.flatMap { time in
      (1...PhoneMessage.longestDelay).contains(time - now) ? time : nil
    }
    #expect(phone.state.phone.status == .ready)
    #expect(phone.waiting[.alert]?.dueAt == goalInRange)
    #expect(phone.card?.body.hasPrefix("Fasting since") == phone.state.fast.isActive)
    let reminders = phone.waiting.keys.filter { $0 != .alert }
    #expect(reminders.count == (phone.state.fast.isActive ? 0 : 1))
    #expect(Set(phone.alerts.map(\.dueAt)).count == phone.alerts.count)
  }

  private func doSomething(_ random: inout Seeded, steps: inout [Step]) throws {
    let bench = phone.bench
    switch random.number(below: 8) {
    case 0:
      phone.fault = random.pick([nil, nil, .offline, .quotaSpent, .replyLost])
    case 1:
      try phone.tap(random.pick(Tap.Button.allCases))
    case 2, 3:
      try phone.advance(to: bench.now + random.pick([1, 60, Length.hour, 5 * Length.hour]))
    case 4:
      try phone.launch()
    case 5:
      if let step = steps.popLast() { try bench.undo(step) }
    default:
      let goal: JSON = random.pick(["5s", "1h", "4h", "16h", "80h"])
      let changes = [
        Command("start", ["goal": goal]), Command("adjust", ["goal": goal]), Command("finish"),
        Command("reset"),
      ]
      guard (try? bench.send(batch: [random.pick(changes)])) != nil else { return }
      steps.append(bench.step)
    }
    if !random.oneIn(4) { try phone.work() }
  }
}
