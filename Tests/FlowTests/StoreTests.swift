import Flow
import Testing

struct StoreTests {
  let feature = Feature<Int, Int, Void>(initial: 0, reducer: refusingNegatives)

  @Test func eachObserverGetsTheCurrentValueThenEveryChange() async throws {
    let store = Store(feature)
    try await store.send(1)
    var (first, second) = (
      store.states().makeAsyncIterator(), store.states().map { $0 * 10 }.makeAsyncIterator()
    )
    #expect(await first.next() == 1)
    #expect(await second.next() == 10)
    try await store.send(1)
    #expect(await first.next() == 2)
    #expect(await second.next() == 20)
  }

  @Test func aSelectionSkipsRepeats() async throws {
    let store = Store(feature)
    var tens = store.changes { $0 / 10 }.makeAsyncIterator()
    #expect(await tens.next() == 0)
    for _ in 1...25 { try await store.send(1) }
    #expect(await [tens.next(), tens.next()] == [1, 2])
  }

  @Test func aSlowObserverKeepsOnlyTheNewest() async throws {
    let store = Store(feature)
    var states = store.states(buffer: 2).makeAsyncIterator()
    _ = await states.next()
    for _ in 1...100 { try await store.send(1) }
    #expect(await [states.next(), states.next()] == [99, 100])
  }

  @Test func endingASubscriptionFreesItsCallback() async throws {
    let store = Store(feature)
    var seen: Recorder<Int>? = Recorder()
    weak let freed = seen
    let subscription = await store.subscribe { [seen] in seen?.add($0) }
    try await store.send(1)
    subscription.cancel()
    try await store.send(1)
    #expect(seen?.all == [0, 1])
    seen = nil
    #expect(freed == nil)
  }

  @Test func aBoundSequenceSendsUntilItsBindingEnds() async throws {
    let store = Store(feature)
    let (events, source) = AsyncStream<Int>.makeStream()
    let binding = store.bind(events)
    source.yield(3)
    #expect(await store.states().first { $0 != 0 } == 3)
    await withCheckedContinuation { ended in
      source.onTermination = { _ in ended.resume() }
      binding.cancel()
    }
  }

  @Test func freeingTheStoreEndsItsStreams() async {
    var store: Store? = Store(feature)
    var states = store?.states().makeAsyncIterator()
    #expect(await states?.next() == 0)
    store = nil
    #expect(await states?.next() == nil)
  }

  @Test func aFailedLoadMakesNoStoreAndSavesNothing() {
    let saved = Recorder<Int>()
    #expect(throws: Oops()) {
      try Store(
        feature, dependencies: (), persistence: Persistence(load: { throw Oops() }, save: saved.add)
      )
    }
    #expect(saved.all.isEmpty)
  }

  @Test func aFailedSaveRefusesTheActionBeforeAnyoneHearsOfIt() async throws {
    let store = try Store(
      feature, dependencies: (),
      persistence: Persistence(load: { 7 }, save: { if $0 > 8 { throw Oops() } }))
    let seen = Recorder<Int>()
    let subscription = await store.subscribe(seen.add)
    await #expect(throws: Oops()) { try await store.send(5) }
    try await store.send(1)
    #expect(seen.all == [7, 8])
    subscription.cancel()
  }

  @Test func aFailureToStageFailsItsWholeTransaction() async throws {
    let persistence = Persistence<Int, Int>(
      load: { nil }, stage: { if $1 == 2 { throw Oops() } }, save: { _ in })
    let store = try Store(feature, dependencies: (), persistence: persistence)
    await #expect(throws: Oops()) {
      try await store.transaction { store in for action in 1...3 { try? store.send(action) } }
    }
    try await store.send(5)
    #expect(await store.state == 5)
  }

  @Test func aTransactionSavesOnceAndSurvivesARefusalInsideIt() async throws {
    let saved = Recorder<Int>()
    let store = try Store(
      feature, dependencies: (), persistence: Persistence(load: { nil }, save: saved.add))
    try await store.transaction { store in
      for action in [1, -5, 2] { try? store.send(action) }
    }
    #expect(saved.all == [3])
  }
}
