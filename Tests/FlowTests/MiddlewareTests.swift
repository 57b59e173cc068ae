import Flow
import FlowTesting
import Testing

struct MiddlewareTests {
  private let clock: TestClock = TestClock()

  @Test func middlewaresRunSideBySide() throws {
    try TestStore.run(counter(with: slowReward, quickReward), dependencies: clock) { store in
      try store.send(1) { count in count = 1 }
      try store.receive(100) { count in count = 101 }
      store.advance(clock, by: .seconds(1))
      try store.receive(100) { count in count = 201 }
    }
  }

  @Test func aCancelledEffectCannotSend() throws {
    let start = slowReward.cancellable(id: "reward")
    let stop = TimedMiddleware.cancel(id: "reward") { step in step == 0 }
    try TestStore.run(counter(with: start, stop), dependencies: clock) { store in
      try store.send(1) { count in count = 1 }
      try store.send(0)
      store.advance(clock, by: .seconds(5))
      #expect(store.state == 1)
    }
  }

  @Test func debouncingWaitsForQuiet() throws {
    let debounced = quickReward.debounced(id: "reward", for: .seconds(2)) { clock in clock }
    try TestStore.run(counter(with: debounced), dependencies: clock) { store in
      for presses in 1...3 {
        try store.send(1) { count in count = presses }
        store.advance(clock, by: .seconds(1))
      }
      store.advance(clock, by: .seconds(1))
      try store.receive(100) { count in count = 103 }
    }
  }

  @Test func throttlingTakesTheFirstOfEachInterval() throws {
    let throttled = quickReward.throttled(id: "reward", for: .seconds(2)) { clock in clock }
    try TestStore.run(counter(with: throttled), dependencies: clock) { store in
      for _ in 1...2 {
        try store.send(1) { count in count += 1 }
        try store.receive(100) { count in count += 100 }
        try store.send(1) { count in count += 1 }
        store.advance(clock, by: .seconds(2))
      }
    }
  }

  @Test func liftedSiblingsDoNotCancelEachOther() throws {
    struct Context {
      let clock: TestClock
    }
    let child = slowReward.cancellable(id: "same")
    let middlewares = scopes.map { scope in
      child.lifted(to: scope) { (context: Context) in context.clock }
    }
    let feature = Feature(reducer: parentReducer, middlewares: middlewares)

    try TestStore.run(feature, dependencies: Context(clock: clock)) { store in
      try store.send(.keyed("a", 1)) { state in state.keyed["a"] = 1 }
      try store.send(.keyed("b", 1)) { state in state.keyed["b"] = 1 }
      try store.send(.list(1, 1)) { state in state.list[1] = 1 }
      store.advance(clock, by: .seconds(1))
      try store.receive(.keyed("a", 100)) { state in state.keyed["a"] = 101 }
      try store.receive(.keyed("b", 100)) { state in state.keyed["b"] = 101 }
      try store.receive(.list(1, 100)) { state in state.list[1] = 101 }
    }
  }

  @Test func aChildThatIsNotThereStartsNoEffect() throws {
    let middlewares = scopes.map { scope in
      slowReward.lifted(to: scope) { (clock: TestClock) in clock }
    }
    let feature = Feature(reducer: parentReducer, middlewares: middlewares)

    // The test store would fail on an effect that was left running.
    try TestStore.run(feature, dependencies: clock) { store in try store.send(.optional(1)) }
  }

  @Test func performWaitsForTheWholeChain() async throws {
    let countdown = Middleware<Int, Int, Void> { _, step, _ in step > 1 ? step - 1 : nil }
    let store = Store(Feature(initial: 0, reducer: adding, middlewares: [countdown]))
    try await store.perform(10)
    #expect(await store.state == 55)
  }

  @Test func cancellingTheCallerCancelsItsWork() async throws {
    let store = Store(counter(with: slowReward), dependencies: clock)
    let caller = Task { try await store.perform(1) }
    _ = await store.states().first { count in count == 1 }

    caller.cancel()

    await #expect(throws: CancellationError.self) { try await caller.value }
    #expect(await store.state == 1)
  }
}
