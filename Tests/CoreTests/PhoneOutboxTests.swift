import Testing

@testable import Core

/// What becomes of the actions that a phone's app has posted.
struct PhoneOutboxTests {
  private static let installation = Identifier.derived(from: "installation")

  let bench: Bench

  init() throws {
    bench = try Bench(at: "2026-03-02 07:00")
    try bench.send("app.pair", ["relay": "ntfy.example", "url": "app.example"])
    try answer(.probed(tapsNeedLogin: false))
  }

  private var state: State { bench.state }
  private var reasons: [String] { state.installations.flatMap(\.refusals).map(\.reason) }
  private var permanence: [Bool] { state.installations.flatMap(\.refusals).map(\.isPermanent) }

  private func answer(_ result: PhoneAnswer.Result) throws {
    try bench.send(own: #require(state.phoneJobs.first).answer(result))
  }

  private static func id(_ number: Int) -> JSON { Identifier.derived(from: "\(number)").json }

  private func entry(_ number: Int, at time: String, _ request: JSON, _ more: JSON = [:]) throws
    -> JSON
  {
    let moment = try bench.zone.moment(Bench.instant(time))
    return more.merging([
      "number": number.json, "id": Self.id(number), "at": moment.json, "request": request,
    ])
  }

  private func seen(_ id: JSON?, start: String) throws -> JSON {
    let fast: JSON = ["start": try Bench.instant(start).json, "goal": (16 * Length.hour).json]
    return ["fast": fast.with("id", id)]
  }

  /// Has the daemon fetch an outbox at that time, and apply it.
  private func receive(at time: String, _ entries: JSON...) throws {
    bench.now = try Bench.instant(time)
    let serial = (state.installations[Self.installation]?.serial ?? 0) + 1
    let outbox = try PhoneOutbox(json: [
      "installation": Self.installation.json, "serial": serial.json, "at": bench.now.json,
      "entries": .array(entries),
    ])
    try answer(.saw(Sighting(held: [], outboxes: [outbox])))
    while state.hasQueuedActions {
      let alarm = try #require(state.nextAlarm(in: bench.zone))
      try bench.send(own: alarm.action)
    }
  }

  // MARK: Times

  @Test func aTodoIsCompletedAndRepeatsAsOfThePhonesTime() throws {
    let added = try bench.send("todo.add", ["text": "Water", "repeat": "3d", "repeatFrom": "done"])
    let completion: JSON = ["action": "todo.update", "id": added["id"], "completed": true]

    try receive(at: "2026-03-16 09:00", entry(1, at: "2026-03-03 18:00", completion))

    #expect(try state.todos.compactMap(\.completedAt) == [Bench.instant("2026-03-03 18:00")])
    #expect(state.todos.compactMap(\.due?.description) == ["2026-03-06"])
  }

  @Test func wordsAreReadAsOfThePhonesTime() throws {
    let words: JSON = ["words": ["as": "todo", "text": "Call due:tomorrow"]]

    try receive(
      at: "2026-03-16 09:00", entry(1, at: "2026-03-03 18:00", ["action": "todo.add"], words))

    #expect(state.todos.compactMap(\.due?.description) == ["2026-03-04"])
  }

  @Test func theLogAndUndoNameTheActionAndItsRecord() throws {
    try receive(
      at: "2026-03-02 08:00",
      entry(1, at: "2026-03-02 08:00", ["action": "todo.add", "text": "Salt"]))

    #expect(bench.outcome.summary == "todo.add #1")
  }

  @Test func aFastKeepsTheOffsetOfThePhonesZone() throws {
    let start = try entry(1, at: "2026-03-02 20:00", ["action": "start"]).with(
      "at", "2026-03-03T04:00:00+09:00")

    try receive(at: "2026-03-02 21:00", start)

    #expect(state.fast.startOffset == 9 * Length.hour)
  }

  @Test func aTimeThatAFastClockHasPickedIsTakenAsNow() throws {
    try bench.send("start")
    let adjustment: JSON = [
      "action": "adjust", "start": try Bench.instant("2026-03-02 08:03").json,
    ]
    let fast = try seen(state.fast.run?.json, start: "2026-03-02 07:00")

    try receive(at: "2026-03-02 08:00", entry(1, at: "2026-03-02 08:04", adjustment, fast))

    #expect(state.fast.start == bench.now)
  }

  // MARK: Fasts

  @Test func aCorrectedFastBeforeTheDesksNextIsAPastOne() throws {
    bench.now = try Bench.instant("2026-03-03 20:00")
    try bench.send("start")
    let correction: JSON = [
      "action": "adjust", "start": try Bench.instant("2026-03-02 19:00").json,
    ]

    try receive(
      at: "2026-03-03 21:00", entry(1, at: "2026-03-02 20:00", ["action": "start"]),
      entry(2, at: "2026-03-02 20:01", correction, seen(Self.id(1), start: "2026-03-02 20:00")),
      entry(
        3, at: "2026-03-03 12:00", ["action": "finish"], seen(Self.id(1), start: "2026-03-02 19:00")
      ))

    #expect(state.history.map(\.length) == [17 * Length.hour])
    #expect(try state.fast.start == Bench.instant("2026-03-03 20:00"))
    #expect(reasons == [])
  }

  @Test func aFinishEndsNoOtherFastThanTheOneThatWasShown() throws {
    try bench.send("start")
    let shown = try seen(state.fast.run?.json, start: "2026-03-02 07:00")
    bench.now = try Bench.instant("2026-03-02 23:00")
    try bench.send("finish")
    try bench.send("start")

    try receive(
      at: "2026-03-03 09:00", entry(1, at: "2026-03-03 08:00", ["action": "finish"], shown))

    #expect(state.fast.isActive)
    #expect(reasons == ["That fast had been ended by then, and keeps that end."])
  }

  @Test func aDiscardedStartLeavesTheDesksFastAlone() throws {
    bench.now = try Bench.instant("2026-03-02 21:00")
    try bench.send("start")

    try receive(
      at: "2026-03-02 22:00", entry(1, at: "2026-03-02 20:00", ["action": "start"]),
      entry(
        2, at: "2026-03-02 20:05", ["action": "reset"], seen(Self.id(1), start: "2026-03-02 20:00"))
    )

    #expect(try state.fast.start == Bench.instant("2026-03-02 21:00"))
    #expect(reasons == [])
  }

  @Test func aCorrectionGivesWayToOneThatItHadNotSeen() throws {
    try bench.send("start")
    let shown = try seen(state.fast.run?.json, start: "2026-03-02 07:00")
    try bench.send("adjust", ["start": Bench.instant("2026-03-02 06:30").json])
    let correction: JSON = [
      "action": "adjust", "start": try Bench.instant("2026-03-02 06:00").json,
    ]

    try receive(at: "2026-03-02 09:00", entry(1, at: "2026-03-02 08:00", correction, shown))

    #expect(try state.fast.start == Bench.instant("2026-03-02 06:30"))
    #expect(reasons == ["It has been changed elsewhere meanwhile."])
  }

  @Test func aRemovalSparesANoteThatCameWithTheDesksFinish() throws {
    try bench.send("start")
    let shown = try seen(nil, start: "2026-03-02 07:00")
    try bench.send("finish", ["note": "Unseen"])

    try receive(
      at: "2026-03-02 09:00", entry(1, at: "2026-03-02 08:00", ["action": "history.remove"], shown))

    #expect(state.history.map(\.note) == ["Unseen"])
  }

  @Test func theButtonsDoNotListItsStartsAsTaps() throws {
    try receive(at: "2026-03-02 21:00", entry(1, at: "2026-03-02 20:00", ["action": "start"]))

    #expect(try bench.query("phone")["taps"] == .null)
  }

  @Test func aStartThatIsSentAgainComesBackAgain() throws {
    try bench.send("start")

    try receive(at: "2026-03-02 21:00", entry(1, at: "2026-03-02 20:00", ["action": "start"]))
    try receive(at: "2026-03-02 21:05", entry(2, at: "2026-03-02 20:00", ["action": "start"]))

    #expect(reasons.count == 2)
  }

  @Test func aDiscardThatArrivesLateDoesNotOutweighTheNextStart() throws {
    try bench.send("start")
    let shown = try seen(state.fast.run?.json, start: "2026-03-02 07:00")

    try receive(
      at: "2026-03-03 21:00", entry(1, at: "2026-03-02 08:00", ["action": "reset"], shown))
    try receive(at: "2026-03-03 22:00", entry(2, at: "2026-03-03 20:00", ["action": "start"]))

    #expect(try state.fast.start == Bench.instant("2026-03-03 20:00"))
  }

  @Test func alertsAreLeftAloneWhileActionsAreStillOnThePhone() throws {
    let alert = PhoneMessage.neutral(in: .alert, at: bench.now + Length.hour).held
    let outbox = try PhoneOutbox(json: [
      "installation": Self.installation.json, "serial": 1, "at": bench.now.json, "hasMore": true,
    ])

    try answer(.saw(Sighting(held: [alert], outboxes: [outbox])))

    guard case .publish(let publication) = state.phoneJobs.first?.step(at: bench.stamp) else {
      Issue.record("The view is not posted.")
      return
    }
    #expect(!publication.isBeforeAlert)
  }

  @Test func aFinishOfAFastThatHasEndedSaysSo() throws {
    try bench.send("start")
    let shown = try seen(state.fast.run?.json, start: "2026-03-02 07:00")
    bench.now = try Bench.instant("2026-03-02 23:00")
    try bench.send("finish")

    try receive(
      at: "2026-03-03 09:00", entry(1, at: "2026-03-02 23:10", ["action": "finish"], shown))

    #expect(reasons == ["That fast had been ended by then, and keeps that end."])
  }

  // MARK: Undo

  private func receiveUndo(of number: Int) throws {
    let undoes: JSON = ["undoes": number.json]
    try receive(
      at: "2026-03-02 12:00", entry(number + 1, at: "2026-03-02 08:01", ["action": "undo"], undoes))
  }

  @Test(
    arguments: [
      (["action": "entry.add", "text": "Short"], "entry.update", ["id": 1, "text": "Longer"]),
      (["action": "todo.add", "text": "Salt"], "todo.update", ["id": 1, "priority": "A"]),
      (["action": "start"], "adjust", ["start": "2026-03-02T05:00:00Z"]),
      (["action": "start"], "finish", ["note": "Unseen"]),
    ] as [(JSON, String, JSON)])
  func anUndoComesBackAfterAChangeElsewhere(request: JSON, action: String, arguments: JSON) throws {
    try receive(at: "2026-03-02 08:00", entry(1, at: "2026-03-02 08:00", request))
    bench.now = try Bench.instant("2026-03-02 11:00")
    try bench.send(batch: [Command(action, arguments: #require(arguments.object))])
    let records = {
      [state.entries.map(\.json), state.todos.map(\.json), state.history.map(\.json)]
    }
    let before = (records(), state.fast)

    try receiveUndo(of: 1)

    #expect((records(), state.fast) == before)
    #expect(reasons == [Refusal.changedSince.message])
  }

  @Test func anUndoOfAnEditThatHasBeenOverwrittenComesBack() throws {
    let id = try bench.send("todo.add", ["text": "Old"])["id"]
    let edit: JSON = ["action": "todo.update", "id": id, "text": "Mine"]
    try receive(at: "2026-03-02 08:00", entry(1, at: "2026-03-02 08:00", edit))
    try bench.send("todo.update", ["id": id, "text": "The desk's"])

    try receiveUndo(of: 1)

    #expect(reasons == [Refusal.changedSince.message])
  }

  @Test func aStartIsUndoneAlsoAfterItsGoal() throws {
    let start: JSON = ["action": "start", "goal": "1h"]
    try receive(at: "2026-03-02 08:00", entry(1, at: "2026-03-02 08:00", start))
    try bench.advance(to: "2026-03-02 09:30")
    #expect(state.fast.goalReached)

    try receiveUndo(of: 1)

    #expect(!state.fast.isActive)
  }

  // MARK: Once, and no more than is allowed

  @Test func thePhonesOwnEditDoesNotHideAnUnseenOneFromItsRemoval() throws {
    let own: JSON = ["isOfOwnRecord": true]
    try receive(
      at: "2026-03-02 08:00",
      entry(1, at: "2026-03-02 08:00", ["action": "todo.add", "id": Self.id(1), "text": "Mine"]))
    try bench.send("todo.update", ["id": 1, "text": "The desk's"])

    try receive(
      at: "2026-03-02 10:00",
      entry(
        2, at: "2026-03-02 09:00", ["action": "todo.update", "id": Self.id(1), "completed": true]),
      entry(3, at: "2026-03-02 09:30", ["action": "todo.remove", "id": Self.id(1)], own))

    #expect(state.todos.map(\.text) == ["The desk's"])
  }

  @Test(arguments: ["purge", "wipe"])
  func aCounterOutlasts(erasure: String) throws {
    let addition = try entry(1, at: "2026-03-02 08:00", ["action": "todo.add", "text": "Once"])
    try receive(at: "2026-03-02 08:00", addition)
    try bench.send("todo.remove", ["id": 1])
    try bench.send(erasure, ["confirm": true])

    try receive(at: "2026-03-02 09:00", addition)

    #expect(state.todos.isEmpty)
  }

  @Test func whatWasDoneBeforeAWipeComesBack() throws {
    bench.now = try Bench.instant("2026-03-02 09:00")
    try bench.send("todo.add", ["text": "Old"])
    try bench.send("wipe", ["confirm": true])

    try receive(
      at: "2026-03-02 10:00",
      entry(1, at: "2026-03-02 08:00", ["action": "todo.add", "text": "Late"]))

    #expect(reasons == ["The store has been wiped since."])
    #expect(permanence == [true])
  }

  @Test func aRefusalIsPermanentOnlyIfTheActionItselfIsAtFault() throws {
    let start: JSON = "2026-03-01T08:00:00Z"
    let end: JSON = "2026-03-01T20:00:00Z"
    try bench.send("history.add", ["start": start, "end": end])
    let unreadable: JSON = ["words": ["as": "todo", "text": "Salt due:soonish"]]

    try receive(
      at: "2026-03-02 08:00",
      entry(1, at: "2026-03-02 08:00", ["action": "todo.add"], unreadable),
      entry(2, at: "2026-03-02 08:00", ["action": "history.add", "start": start, "end": end]),
      entry(3, at: "2026-03-02 08:00", ["action": "todo.update", "id": Self.id(9), "text": "Gone"]))

    #expect(permanence == [true, false, false])
  }

  @Test(arguments: ["wipe", "purge", "import", "app.pair", "sync.leave", "share", "todo.later"])
  func aPhoneCannotSend(action: String) throws {
    try receive(
      at: "2026-03-02 08:00",
      entry(1, at: "2026-03-02 08:00", ["action": action.json, "confirm": true]))

    #expect(reasons == ["This version of Vigil takes no \"\(action)\" from a phone."])
  }

  @Test func aRefusalDoesNotHoldUpTheActionsAfterIt() throws {
    try receive(
      at: "2026-03-02 08:00", entry(1, at: "2026-03-02 08:00", ["action": "todo.add", "text": 5]),
      entry(2, at: "2026-03-02 08:00", ["action": "todo.add", "text": "Fine"]))

    #expect(state.todos.map(\.text) == ["Fine"])
    #expect(state.installations.map(state.lastAcknowledged) == [2])
  }

  @Test func aNumberThatARestoredPhoneUsesAgainComesBack() throws {
    let addition = try entry(1, at: "2026-03-02 08:00", ["action": "todo.add", "text": "First"])
    try receive(at: "2026-03-02 08:00", addition)

    try receive(at: "2026-03-02 09:00", addition.with("id", Self.id(99)))

    #expect(reasons.map { reason in reason.contains("restored from a backup") } == [true])
  }

  @Test func aWithdrawalThatBeganBeforeUnpairingDoesNotCountAsTheFarewell() throws {
    let earlier = try #require(state.phoneJobs.first)
    try bench.send("app.unpair", ["name": "phone"])

    try bench.send(own: earlier.answer(.took(.withdrawTaps)))

    #expect(state.pairings.map(\.mustWithdrawTaps) == [true])
  }

  @Test func aShutOutPhoneIsNotHeard() throws {
    try bench.send("app.unpair", ["name": "Phone"])

    try receive(at: "2026-03-02 08:00", entry(1, at: "2026-03-02 06:00", ["action": "start"]))

    #expect(!state.fast.isActive)
  }
}
