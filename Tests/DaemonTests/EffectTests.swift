import Flow
import FlowTesting
import Synchronization
import Testing

@testable import Core
@testable import Daemon

private typealias VigilTestStore = TestStore<State, Action, Dependencies>

/// The outside as a test scripts it. Any request beyond the script fails the test.
private final class World: Sendable {
  static let epoch = Instant(seconds: 1_800_000_000)

  let clock = TestClock()
  let statuses = Mutex<[Int]>([])
  let calls = Mutex<[String]>([])

  var stamp: Stamp {
    Stamp(
      now: Self.epoch + Int(clock.now.offset.components.seconds),
      entropy: UInt64(clock.now.offset / .milliseconds(1)) << 8)
  }

  func action(_ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:]) -> Action {
    Action(.command(Command(name, arguments)), from: .client, stamp)
  }

  /// Runs a test on a store whose fast started at the epoch. Each request takes a second.
  func run(statuses: [Int] = [], _ body: (VigilTestStore) throws -> Void) throws {
    self.statuses.withLock { $0 = statuses }
    let configuration = Configuration(
      "[share]\nurl=http://friends/topic\n[cloud]\nurl=http://dav/vigil")
    var feature = Feature.vigil { false }
    try State.reducer(
      &feature.initial, Action(.configure(configuration.preferences), from: .daemon, stamp))
    try State.reducer(&feature.initial, action("start"))
    let dependencies = Dependencies(
      stamp: { self.stamp },
      sleepUntil: {
        try await self.clock.sleep(for: .seconds($0 - self.stamp.now))
        return self.stamp
      },
      sleep: { try await self.clock.sleep(for: $0) },
      notify: { notice in self.calls.withLock { $0.append(notice.summary) } },
      fetch: { request in
        self.calls.withLock { $0.append(request.method) }
        try await self.clock.sleep(for: .seconds(1))
        return HTTP.Response(
          status: try #require(self.statuses.withLock { $0.isEmpty ? nil : $0.removeFirst() }))
      },
      services: { configuration.services }, device: { "device" }, offload: { try $0() },
      runHooks: { _, _ in Issue.record("No hook is installed.") })
    try TestStore.run(feature, dependencies: dependencies, body)
    #expect(self.statuses.withLock { $0.isEmpty })
  }
}

extension VigilTestStore {
  fileprivate func receive(
    _ name: String, line: Int = #line, change: (inout State) throws -> Void = { _ in }
  ) throws {
    try receive(where: { $0.json["action"] == name.json }, line: line, change: change)
  }
}

extension State {
  fileprivate mutating func changeFast(_ change: (inout GoalTimer) -> Void) {
    var fast = fast
    change(&fast)
    put(fast)
  }
}

struct EffectTests {
  private let world = World()

  @Test func theGoalAlertsOnceAndThenNothingRuns() throws {
    try world.run { store in
      store.advance(world.clock, by: .seconds(57599))
      try store.send(world.action("todo.filter", ["filter": "all"]))
      store.advance(world.clock, by: .seconds(1))
      try store.receive("goalReached") { $0.changeFast { $0.goalReached = true } }
      try store.receive("notice.shown")
    }
    #expect(world.calls.withLock { $0 } == ["Fasting goal reached"])
  }

  @Test func aResetCancelsTheAlarm() throws {
    try world.run { try $0.send(world.action("reset")) { $0 = State() } }
  }

  @Test func aShareIsRetriedUntilItGoesOut() throws {
    try world.run(statuses: [503, 429, 200]) { store in
      try store.send(world.action("share")) { $0.changeFast { $0.sharingStatus = .uploading } }
      store.advance(world.clock, by: .seconds(10))
      try store.receive("setSharingStatus") { $0.changeFast { $0.sharingStatus = .shared } }
      store.cancelEffects()
    }
  }

  @Test func aPermanentErrorEndsAShareWithItsReason() throws {
    try world.run(statuses: [403]) { store in
      try store.send(world.action("share")) { $0.changeFast { $0.sharingStatus = .uploading } }
      store.advance(world.clock, by: .seconds(10))
      let reason =
        "friends answered HTTP 403: access is forbidden; check the credentials in config.ini."
      try store.receive("setSharingStatus") {
        $0.changeFast { ($0.sharingStatus, $0.sharingError) = (.notShared, reason) }
      }
      store.cancelEffects()
    }
  }

  @Test func aLateResultDoesNotMarkANewerFast() throws {
    try world.run(statuses: [200]) { store in
      try store.send(world.action("share")) { $0.changeFast { $0.sharingStatus = .uploading } }
      try store.send(world.action("reset")) { $0 = State() }
      store.advance(world.clock, by: .milliseconds(500))
      var stamp = world.stamp
      try store.send(world.action("start")) {
        $0.changeFast { ($0.phase, $0.start, $0.run) = (.running, World.epoch, stamp.nextID()) }
      }
      store.advance(world.clock, by: .seconds(1))
      try store.receive("setSharingStatus")
      store.cancelEffects()
    }
  }

  @Test func aChangeDuringAnUploadIsUploadedToo() throws {
    try world.run(statuses: [201, 201, 207, 201, 201, 207]) { store in
      try store.send(world.action("cloud.store")) { $0.put(Cloud(status: .storing)) }
      try store.send(world.action("todo.filter", ["filter": "active"])) { $0.put(Filter.active) }
      store.advance(world.clock, by: .seconds(6))
      try store.receive("cloud.stored") { $0.put(Cloud(status: .storing, stored: World.epoch + 3)) }
      try store.receive("cloud.stored") { $0.put(Cloud(status: .stored, stored: World.epoch + 6)) }
      store.cancelEffects()
    }
    #expect(world.calls.withLock { $0 } == ["PUT", "MOVE", "PROPFIND", "PUT", "MOVE", "PROPFIND"])
  }

  @Test func theLogIsBoundedByCountAndBytesButKeepsOneLargeChange() {
    let rows = [(number: 4, size: 10), (3, 500), (2, 10), (1, 10)]
    #expect(Trimming.newestToDrop(rows, count: 9, bytes: 30) == nil)
    #expect(
      Trimming.newestToDrop(rows, count: 9, bytes: 25) == 1
        && Trimming.newestToDrop(rows, count: 2, bytes: 99) == 2)
  }
}
