import Flow
import FlowTesting
import Synchronization
import Testing

@testable import Core
@testable import Daemon

typealias VigilTestStore = TestStore<StoreState, Action, Dependencies>

/// The outside as a test scripts it. Any request beyond the script fails the test.
final class World: Sendable {
  /// 08:00 UTC, when each test begins and its fast has just started.
  static let epoch = Instant(seconds: 1_800_000_000)

  /// What the notification server calls every notice.
  static let handle = Notice.Handle(bus: "bus", server: ":1.1", id: 1)

  let clock = TestClock()
  /// The HTTP statuses that are still to be answered.
  private let statuses = Mutex<[Int]>([])
  private let recorded = Mutex<[String]>([])
  private let lastUpload = Mutex<[UInt8]>([])
  private let configuration: Configuration

  init(config: String) {
    configuration = Configuration(config)
  }

  /// The summary of each notice and the method of each request so far.
  var calls: [String] { recorded.withLock { $0 } }

  /// The same time gives the same ids, so a test can know them.
  var stamp: Stamp {
    let elapsed = clock.now.offset
    let milliseconds = UInt64(elapsed / .milliseconds(1))
    return Stamp(now: Self.epoch + Int(elapsed.components.seconds), entropy: milliseconds << 8)
  }

  func action(_ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:]) throws -> Action {
    let request = ChangeRequest(.command(Command(name, arguments)), from: .client, in: .vigil)
    return try request.action(at: stamp) { _ in nil }
  }

  /// Runs a test in which requests get these statuses, each after a second.
  func run(statuses: [Int] = [], _ body: (VigilTestStore) throws -> Void) throws {
    self.statuses.withLock { $0 = statuses }
    var state = State()
    _ = try state.reduce(Action(configuring: configuration.preferences, at: stamp))
    _ = try state.reduce(action("start"))
    try TestStore.run(.vigil(startingAt: state, zone: .utc), dependencies: dependencies, body)
    #expect(self.statuses.withLock { $0 } == [])
  }

  private var dependencies: Dependencies {
    Dependencies(
      stamp: { self.stamp },
      sleepUntil: { deadline in
        try await self.clock.sleep(for: .seconds(deadline - self.stamp.now))
        return self.stamp
      },
      sleep: { delay in try await self.clock.sleep(for: delay) },
      notify: { notice in
        self.recorded.withLock { $0.append(notice.summary) }
        return Self.handle
      },
      fetch: { request in try await self.respond(to: request) },
      services: { self.configuration.services },
      devices: { ["device"] },
      topicFiles: TopicFiles(folder: "/nonexistent"),
      keys: Keys(sync: KeyFiles(folder: "/nonexistent"), cloud: KeyFiles(folder: "/nonexistent")),
      machine: { Machine(id: "device", name: "device") },
      openStorage: { _, _ in throw SyncProblem("There is no target in this test.") },
      waitUntilReadable: { _ in },
      tell: { _ in })
  }

  private func respond(to request: HTTP.Request) async throws -> HTTP.Response {
    recorded.withLock { $0.append(request.method.rawValue) }
    try await clock.sleep(for: .seconds(1))
    let status = try #require(statuses.withLock { $0.isEmpty ? nil : $0.removeFirst() })
    if request.method == .put { lastUpload.withLock { $0 = request.body ?? [] } }
    let body: [UInt8] =
      switch request.method {
      case .list: Array("<multistatus/>".utf8)
      case .get: lastUpload.withLock { $0 }
      default: []
      }
    return HTTP.Response(status: HTTP.Status(rawValue: status), body: body)
  }
}

extension Action: Equatable, CustomStringConvertible {
  /// The action as it is written, for a failure's message.
  package var description: String { written.json.description }

  /// Compares what was asked.
  package static func == (left: Action, right: Action) -> Bool {
    left.written.json == right.written.json
  }
}

// A test says what it expects by making the same writes, bookkeeping included.
extension VigilTestStore {
  func send(
    _ action: Action, file: String = #fileID, line: Int = #line,
    writing writes: (inout Transaction) throws -> Void
  ) throws {
    try send(action, file: file, line: line) { expected in try expected.apply(writes) }
  }

  func receive(
    _ cause: String, file: String = #fileID, line: Int = #line,
    writing writes: (inout Transaction) throws -> Void
  ) throws {
    try receive(where: { $0.cause.rawValue == cause }, file: file, line: line) { expected in
      try expected.apply(writes)
    }
  }
}

extension StoreState {
  fileprivate mutating func apply(_ writes: (inout Transaction) throws -> Void) throws {
    var transaction = Transaction(state, at: Stamp(now: World.epoch))
    try writes(&transaction)
    self = StoreState(transaction.state)
  }
}

extension Transaction {
  mutating func changeFast(_ change: (inout GoalTimer) -> Void) {
    var fast = state.fast
    change(&fast)
    put(fast)
  }
}
