import FlowTesting
import Testing

@testable import Core
@testable import Daemon

/// The feedback loops, on a test store that sees every record.
struct EffectTests {
  let world = World(config: "[share]\nurl=http://friends/topic")

  @Test func theGoalAlertsOnceAndThenNothingRuns() throws {
    try world.run { store in
      store.advance(world.clock, by: .seconds(16 * Length.hour - 1))
      // An action in between must not start the alarm a second time.
      try store.send(world.action("todo.filter", ["filter": "all"]))
      store.advance(world.clock, by: .seconds(1))
      try store.receive("goalReached") { expected in
        expected.changeFast { $0.goalReached = true }
        expected.keepReceipt(for: .goalAlert(for: expected.state.fast))
        try expectGoalNotice(in: &expected)
      }
      try store.receive("notice.shown") { expected in
        var notice = try #require(expected.state.notices.first)
        notice.isShown = true
        notice.handle = World.handle
        expected.put(notice)
      }
    }
    #expect(world.calls == ["Fasting goal reached"])
  }

  @Test func aResetCancelsTheAlarm() throws {
    try world.run { store in
      try store.send(world.action("reset")) { $0 = StoreState() }
    }
  }

  @Test func aForgottenBookkeepingRecordFailsTheTestAndIsNamed() {
    let failure = #expect(throws: TestFailure.self) {
      try world.run { store in
        try store.send(
          world.action("share"),
          writing: { expected in expected.changeFast { $0.sharingStatus = .uploading } })
      }
    }
    #expect(failure?.description.contains("shares[\"000000000001\"]") == true)
  }

  @Test func aShareIsRetriedUntilItGoesOut() throws {
    try world.run(statuses: [503, 429, 200]) { store in
      let share = try sendShare(to: store)
      store.advance(world.clock, by: .seconds(10))
      try store.receive("setSharingStatus") { expected in
        expected.remove(share)
        expected.keepReceipt(for: .share(ofRun: share.run))
        expected.changeFast { $0.sharingStatus = .shared }
      }
      store.cancelEffects()
    }
  }

  @Test func aPermanentErrorEndsAShareWithItsReason() throws {
    try world.run(statuses: [403]) { store in
      let share = try sendShare(to: store)
      store.advance(world.clock, by: .seconds(10))
      try store.receive("setSharingStatus") { expected in
        expected.remove(share)
        expected.changeFast { fast in
          fast.sharingStatus = .notShared
          fast.sharingError =
            "friends answered HTTP 403: access is forbidden; check the credentials in config.ini."
        }
      }
      store.cancelEffects()
    }
  }

  @Test func aLateResultDoesNotMarkANewerFast() throws {
    try world.run(statuses: [200]) { store in
      let share = try sendShare(to: store)
      try store.send(world.action("reset"), writing: { $0.put(GoalTimer.blank) })
      store.advance(world.clock, by: .milliseconds(500))

      var stamp = world.stamp
      var newer = GoalTimer.blank
      newer.phase = .running
      newer.start = World.epoch
      newer.run = stamp.nextID()
      try store.send(world.action("start"), writing: { $0.put(newer) })

      store.advance(world.clock, by: .seconds(1))
      try store.receive("setSharingStatus") { expected in
        expected.remove(share)
        expected.keepReceipt(for: .share(ofRun: share.run))
      }
      store.cancelEffects()
    }
  }

  @Test func aChangeDuringAnUploadIsUploadedToo() throws {
    let world = World(config: "[cloud]\nurl=http://dav/vigil\nencrypt=no")
    try world.run(statuses: [201, 201, 200, 207, 201, 201, 200, 207]) { store in
      try store.send(
        world.action("cloud.store"),
        writing: { expected in
          expected.put(Cloud(status: .storing))
          expected.put(CloudRequest(purpose: .store))
          expected.increment(CloudBooks.jobNumber)
        })
      try store.send(
        world.action("todo.filter", ["filter": "active"]),
        writing: { expected in
          expected.put(Filter.active)
          expected.increment(CloudBooks.changeCount)
        })
      store.advance(world.clock, by: .seconds(8))
      try store.receive("cloud.stored") { expected in
        expected.put(Cloud(status: .storing, stored: World.epoch + 4))
        expected.increment(CloudBooks.jobNumber)
      }
      try store.receive("cloud.stored") { expected in
        expected.put(Cloud(status: .stored, stored: World.epoch + 8))
        expected.removeAll(CloudRequest.self)
      }
      store.cancelEffects()
    }
    #expect(world.calls == ["PUT", "MOVE", "GET", "PROPFIND", "PUT", "MOVE", "GET", "PROPFIND"])
  }

  /// Shares the fast, and returns the share that then waits.
  private func sendShare(to store: VigilTestStore) throws -> Share {
    try store.send(
      world.action("share"),
      writing: { expected in
        let key = expected.nextQueueKey(for: Share.self)
        let fast = expected.state.fast
        expected.put(Share(key: key, timer: fast, event: .share, sender: nil, now: World.epoch))
        expected.changeFast { $0.sharingStatus = .uploading }
      })
    return try #require(store.state.state.shares.first)
  }

  private func expectGoalNotice(in expected: inout Transaction) throws {
    var notice = Notice(
      summary: "Fasting goal reached",
      body: "16h, from 08:00 to 00:00.", hints: [.action("finish", "finishes it")],
      buttons: [
        Notice.Button("Finish", Command("finish", ["timer": "fast"])),
        Notice.Button("One more hour", Command("timer.extend", ["timer": "fast"]), isDefault: true),
      ])
    notice.clickPurpose = "for one more hour"
    notice.stays = true
    notice.topic = "goal fast"
    let pointers = try ["run", "phase", "goalReached"].map { try Pointer("/timers/fast/\($0)") }
    expected.post(notice, whileUnchanged: pointers)
  }
}
