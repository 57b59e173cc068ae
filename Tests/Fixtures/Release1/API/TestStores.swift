import Flow
import FlowTesting

private typealias CounterTestStore = TestStore<Int, Int, Void>

/// A counter that answers a step of 1 with a step of 100.
private let rewarding: CounterFeature = Feature(
  initial: 0, reducer: adding, middlewares: [Middleware { _, step, _ in step == 1 ? 100 : nil }])

func checkTestStores() throws {
  try checkPassingTest()
  try checkPassingTestWithPlaces()
  checkFailingTests()
  try checkEffectLeftRunning()
}

private func checkPassingTest() throws {
  try TestStore.run(rewarding) { (store: CounterTestStore) throws in
    try store.send(0)
    try store.send(1) { (count: inout Int) throws in count = 1 }
    try store.receive(100) { (count: inout Int) throws in count = 101 }
    try store.send(1) { count in count = 102 }
    try store.receive(where: { (step: Int) -> Bool in step > 1 }) { count in count = 202 }
    check(store, \.state, is: 202 as Int)
  }
}

/// A helper of the user's may pass on its caller's file and line.
private func checkPassingTestWithPlaces() throws {
  let file: String = "Mine.swift"
  let line: Int = 7
  try TestStore.run(rewarding, dependencies: (), file: file, line: line) { store in
    try store.send(1, file: file, line: line, change: { count in count = 1 })
    try store.receive(100, file: file, line: line, change: { count in count = 101 })
    try store.send(1) { count in count = 102 }
    try store.receive(
      where: { _ in true }, file: file, line: line, change: { count in count = 202 })
  }
}

private func checkFailingTests() {
  let unassertedChange: TestFailure = checkThrows(TestFailure.self) {
    try TestStore.run(counter, file: "Mine.swift", line: 7) { store in try store.send(2) }
  }
  let description: String = unassertedChange.description
  check(!description.isEmpty)

  // An answer comes that nobody expects.
  checkThrows(TestFailure.self) {
    try TestStore.run(rewarding) { store in try store.send(1) { count in count = 1 } }
  }

  // An answer is expected that never comes.
  checkThrows(TestFailure.self) {
    try TestStore.run(counter) { store in try store.receive(0) }
  }
  checkThrows(TestFailure.self) {
    try TestStore.run(counter) { store in try store.receive(where: { _ in true }) }
  }
}

private func checkEffectLeftRunning() throws {
  let clock: TestClock = TestClock()
  let waiting: CounterMiddleware = Middleware { _, _, _ in
    try? await clock.sleep(for: .seconds(1))
    return nil
  }
  let feature: CounterFeature = Feature(initial: 0, reducer: adding, middlewares: [waiting])

  checkThrows(TestFailure.self) {
    try TestStore.run(feature) { store in try store.send(0) }
  }
  try TestStore.run(feature) { store in
    try store.send(0)
    store.cancelEffects()
  }
}

func checkTestClocks() async throws {
  let clock: TestClock = TestClock()
  check(clock, \.minimumResolution, is: Duration.zero)

  let start: TestClock.Instant = clock.now
  let later: TestClock.Instant = start.advanced(by: Duration.seconds(3))
  check(start, \.offset, is: Duration.zero)
  check(start.duration(to: later) as Duration, is: .seconds(3))
  check(start < later)

  try TestStore.run(counter) { store in store.advance(clock, by: Duration.seconds(3)) }
  check(clock, \.now, is: later)

  // Both deadlines have come, so neither call waits.
  try await clock.sleep(until: start)
  try await clock.sleep(until: later, tolerance: Duration.zero)
}
