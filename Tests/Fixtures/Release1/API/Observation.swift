import Flow

func checkObservation() async throws {
  try await checkSubscribing()
  try await checkStateSequences()
  try await checkChangeSequences()
  await checkBindingActions()
  await checkBindingEvents()
}

/// Returns once the store has this count.
func waitForCount(_ wanted: Int, in store: CounterStore) async {
  for await count: Int in store.states() where count == wanted {
    return
  }
  fail("The states ended before the count was \(wanted).")
}

private func checkSubscribing() async throws {
  let store: CounterStore = Store(counter)
  let counts: Recorder<Int> = Recorder()
  let subscription: Subscription = await store.subscribe { (count: Int) in counts.record(count) }
  try await store.send(1)
  subscription.cancel()
  try await store.send(1)
  check(counts.values, is: [0, 1])
}

private func checkStateSequences() async throws {
  let store: CounterStore = Store(counter)
  let states: Values<Int> = store.states(buffer: 1)
  var iterator: Values<Int>.AsyncIterator = states.makeAsyncIterator()
  let first: Int? = await iterator.next()
  check(first, is: 0)

  // A reader that falls behind ends on the latest state.
  try await store.send(1)
  try await store.send(1)
  check(await iterator.next(), is: 2)
}

private func checkChangeSequences() async throws {
  let store: CounterStore = Store(counter)
  let tens: Values<Int> = store.changes(of: { (count: Int) -> Int in count / 10 })
  let isEven: Values<Bool> = store.changes(of: { count in count.isMultiple(of: 2) }, buffer: 4)
  var tensIterator: Values<Int>.AsyncIterator = tens.makeAsyncIterator()
  var isEvenIterator: Values<Bool>.AsyncIterator = isEven.makeAsyncIterator()
  check(await tensIterator.next(), is: 0)
  check(await isEvenIterator.next(), is: true)

  try await store.send(1)
  try await store.send(10)
  check(await tensIterator.next(), is: 1)
  check(await isEvenIterator.next(), is: false)
}

private func checkBindingActions() async {
  let store: CounterStore = Store(counter)
  let steps: AsyncStream<Int> = AsyncStream { continuation in
    continuation.yield(1)
    continuation.yield(2)
    continuation.finish()
  }
  let binding: Subscription = store.bind(steps)
  await waitForCount(3, in: store)
  binding.cancel()
}

private func checkBindingEvents() async {
  let store: CounterStore = Store(counter)
  let words: AsyncThrowingStream<String, any Error> = AsyncThrowingStream { continuation in
    continuation.yield("four")
    continuation.finish(throwing: Mishap())
  }
  let binding: Subscription = store.bind(
    words,
    action: { (event: Result<String, any Error>) -> Int? in
      switch event {
      case .success(let word): word.count
      case .failure: 100
      }
    })
  await waitForCount(104, in: store)
  binding.cancel()
}
