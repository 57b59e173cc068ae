import Flow
import Testing

struct ObservationTests {
  private let store: Store<Int, Int, Void> = Store(counter)

  private func increment(times: Int) async throws {
    for _ in 0..<times {
      try await store.send(1)
    }
  }

  @Test func eachObserverGetsTheCurrentValueThenEveryChange() async throws {
    try await store.send(1)
    var counts = store.states().makeAsyncIterator()
    var tenfold = store.states().map { count in count * 10 }.makeAsyncIterator()
    #expect(await counts.next() == 1)
    #expect(await tenfold.next() == 10)

    try await store.send(1)
    #expect(await counts.next() == 2)
    #expect(await tenfold.next() == 20)
  }

  @Test func aSelectionSkipsRepeats() async throws {
    var tens = store.changes { count in count / 10 }.makeAsyncIterator()
    #expect(await tens.next() == 0)

    try await increment(times: 25)
    #expect(await tens.next() == 1)
    #expect(await tens.next() == 2)
  }

  @Test func aSlowObserverKeepsOnlyTheNewest() async throws {
    var counts = store.states(buffer: 2).makeAsyncIterator()
    _ = await counts.next()

    try await increment(times: 100)
    #expect(await counts.next() == 99)
    #expect(await counts.next() == 100)
  }

  @Test func aCancelledSubscriptionHearsNoMore() async throws {
    let seen = Recorder<Int>()
    let subscription = await store.subscribe(seen.add)
    try await store.send(1)

    subscription.cancel()
    try await store.send(1)

    #expect(seen.all == [0, 1])
  }

  @Test func cancellingASubscriptionFreesItsCallback() async throws {
    var seen: Recorder<Int>? = Recorder()
    weak let freed = seen
    let subscription = await store.subscribe { [seen] count in seen?.add(count) }
    try await store.send(1)

    subscription.cancel()
    seen = nil

    #expect(freed == nil)
    withExtendedLifetime(subscription) {}
  }

  @Test func freeingTheStoreEndsItsStreams() async {
    var store: Store? = Store(counter)
    var counts = store?.states().makeAsyncIterator()
    #expect(await counts?.next() == 0)

    store = nil
    #expect(await counts?.next() == nil)
  }

  @Test func aBoundSequenceSendsUntilItsBindingEnds() async throws {
    let steps = AsyncStream<Int>.makeStream()
    let binding = store.bind(steps.stream)

    steps.continuation.yield(3)
    #expect(await store.states().first { count in count != 0 } == 3)

    // This returns only if the binding lets go of the sequence.
    await withCheckedContinuation { ended in
      steps.continuation.onTermination = { _ in ended.resume() }
      binding.cancel()
    }
  }
}
