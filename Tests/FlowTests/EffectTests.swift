import Flow
import FlowTesting
import Synchronization
import Testing

private typealias Effect = Middleware<Int, Int, TestClock>

/// Answers 1 with 100, after a second.
private let slow = Effect {
  $0 == 1
} effect: { _, _, clock in
  try? await clock.sleep(for: .seconds(1))
  return 100
}
private let quick = Effect {
  $0 == 1
} effect: { _, _, _ in
  100
}

private func feature(_ middlewares: Effect...) -> Feature<Int, Int, TestClock> {
  Feature(initial: 0, reducer: adding, middlewares: middlewares)
}

struct EffectTests {
  let clock = TestClock()

  @Test func middlewaresRunSideBySide() throws {
    try TestStore.run(feature(slow, quick), dependencies: clock) { store in
      try store.send(1) { $0 = 1 }
      try store.receive(100) { $0 = 101 }
      store.advance(clock, by: .seconds(1))
      try store.receive(100) { $0 = 201 }
    }
  }

  @Test func aCancelledEffectCannotSend() throws {
    try TestStore.run(
      feature(slow.cancellable(id: "slow"), .cancel(id: "slow") { $0 == 0 }), dependencies: clock
    ) {
      store in
      try store.send(1) { $0 = 1 }
      try store.send(0)
      store.advance(clock, by: .seconds(5))
      #expect(store.state == 1)
    }
  }

  @Test func debouncingWaitsForQuiet() throws {
    try TestStore.run(feature(quick.debounced(id: 0, for: .seconds(2)) { $0 }), dependencies: clock)
    { store in
      for count in 1...3 {
        try store.send(1) { $0 = count }
        store.advance(clock, by: .seconds(1))
      }
      store.advance(clock, by: .seconds(1))
      try store.receive(100) { $0 = 103 }
    }
  }

  @Test func throttlingTakesTheFirstOfEachInterval() throws {
    try TestStore.run(feature(quick.throttled(id: 0, for: .seconds(2)) { $0 }), dependencies: clock)
    { store in
      for _ in 1...2 {
        try store.send(1) { $0 += 1 }
        try store.receive(100) { $0 += 100 }
        try store.send(1) { $0 += 1 }
        store.advance(clock, by: .seconds(2))
      }
    }
  }

  @Test func liftedSiblingsDoNotCancelEachOther() throws {
    let lifted = scopes.map {
      slow.cancellable(id: "same").lifted(to: $0) { (context: (clock: TestClock, name: String)) in
        context.clock
      }
    }
    try TestStore.run(
      Feature(reducer: parentReducer, middlewares: lifted), dependencies: (clock, "parent")
    ) { store in
      try store.send(.keyed("a", 1)) { $0.keyed["a"] = 1 }
      try store.send(.keyed("b", 1)) { $0.keyed["b"] = 1 }
      try store.send(.list(1, 1)) { $0.list[1] = 1 }
      try store.send(.optional(1))
      store.advance(clock, by: .seconds(1))
      try store.receive(.keyed("a", 100)) { $0.keyed["a"] = 101 }
      try store.receive(.keyed("b", 100)) { $0.keyed["b"] = 101 }
      try store.receive(.list(1, 100)) { $0.list[1] = 101 }
    }
  }

  @Test func performWaitsForTheWholeChain() async throws {
    let countdown = Middleware<Int, Int, Void> { _, action, _ in action > 1 ? action - 1 : nil }
    let store = Store(Feature(initial: 0, reducer: adding, middlewares: [countdown]))
    try await store.perform(10)
    #expect(await store.state == 55)
  }

  @Test func cancellingTheCallerCancelsItsWork() async throws {
    let store = Store(feature(slow), dependencies: clock)
    let caller = Task { try await store.perform(1) }
    _ = await store.states().first { $0 == 1 }
    caller.cancel()
    await #expect(throws: CancellationError.self) { try await caller.value }
    #expect(await store.state == 1)
  }

  @Test func feedbackFollowsItsKeyAndDropsALateResult() throws {
    let loop = Feedback<Int, Int, TestClock> {
      (1...2).contains($0) ? $0 : nil
    } effect: { (key: Int, clock) -> Int in
      try? await clock.sleep(for: .seconds(1))
      if key == 2 { throw Oops() }
      return key
    } answer: { _, result in
      if case .success = result { 50 } else { -50 }
    }
    try TestStore.run(Feature(initial: 1, reducer: adding, feedbacks: [loop]), dependencies: clock)
    { store in
      try store.send(1) { $0 = 2 }
      store.advance(clock, by: .seconds(1))
      try store.receive(-50) { $0 = -48 }
    }
  }

  @Test func aFeedbackChainStopsAfterFiveRoundsAndSaysSo() async throws {
    let endless = Feedback<Int, Int, Void> {
      $0 > 0 ? $0 : nil
    } effect: { key, _ in
      key
    } answer: { _, _ in
      1
    }
    let problems = Recorder<String>()
    let store = Store(Feature(initial: 0, reducer: adding, feedbacks: [endless]), dependencies: ())
    {
      problems.add("\($0)")
    }
    try await store.perform(1)
    #expect(await store.state == 6)
    #expect(problems.all.count == 1 && problems.all[0].contains("5 rounds"))
  }

  @Test func theTestStoreFailsOnWhatNobodyAccountedFor() {
    func failure(_ effect: Effect, _ body: (TestStore<Int, Int, TestClock>) throws -> Void)
      -> String
    {
      #expect(throws: TestFailure.self) {
        try TestStore.run(feature(effect), dependencies: clock, body)
      }?.description
        ?? ""
    }
    #expect(failure(quick) { try $0.send(2) }.contains("the test asserts"))
    #expect(failure(quick) { try $0.send(1) { $0 = 1 } }.contains("nobody expected"))
    #expect(failure(slow) { try $0.send(1) { $0 = 1 } }.contains("still running"))
    #expect(failure(slow) { try $0.receive(100) }.contains("no effect answered"))
  }
}

final class Recorder<Value: Sendable>: Sendable {
  private let values = Mutex<[Value]>([])

  var all: [Value] { values.withLock { $0 } }

  func add(_ value: Value) { values.withLock { $0.append(value) } }
}
