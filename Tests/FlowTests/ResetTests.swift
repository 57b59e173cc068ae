import Flow
import FlowTesting
import Testing

struct ResetTests {
  private let saved: Recorder<Int> = Recorder()

  /// A store that loads 7, and in which a step of 1 starts an effect that never ends.
  private func makeStore() throws -> Store<Int, Int, TestClock> {
    try Store(
      counter(with: slowReward), dependencies: TestClock(),
      persistence: Persistence(load: { 7 }, save: saved.add))
  }

  @Test func aResetReturnsToTheDefaultState() async throws {
    let store = Store(Feature<Parent, ParentAction, Void>(reducer: parentReducer))
    try await store.send(.part(5))
    try await store.reset()
    #expect(await store.state == Parent())
  }

  @Test func aResetIsSavedOnce() async throws {
    let store = try makeStore()
    try await store.reset()
    #expect(saved.all == [0])
  }

  @Test func aResetCancelsEffects() async throws {
    let store = try makeStore()
    try await store.send(1)
    try await store.reset()
    #expect(await store.runningEffectCount == 0)
  }

  @Test func aResetInATransactionIsSavedWithIt() async throws {
    let store = try makeStore()
    try await store.transaction { store in
      try store.reset()
      try store.send(2)
    }
    #expect(saved.all == [2])
  }

  @Test func observersHearOfAResetThatIsAloneInATransaction() async throws {
    let store = try makeStore()
    let seen = Recorder<Int>()
    let subscription = await store.subscribe(seen.add)
    defer { subscription.cancel() }

    try await store.transaction { store in try store.reset() }

    #expect(seen.all == [7, 0])
  }

  @Test func aResetInAFailedTransactionNeverHappened() async throws {
    let store = try makeStore()
    try await store.send(1)

    await #expect(throws: Oops()) {
      try await store.transaction { store in
        try store.reset()
        throw Oops()
      }
    }

    #expect(await store.state == 8)
    #expect(saved.all == [8])
    #expect(await store.runningEffectCount == 1)
  }

  @Test func onlyTheActionsAfterAResetStartEffects() async throws {
    let store = try makeStore()
    try await store.transaction { store in
      try store.send(1)
      try store.reset()
      try store.send(1)
    }
    #expect(await store.runningEffectCount == 1)
  }
}
