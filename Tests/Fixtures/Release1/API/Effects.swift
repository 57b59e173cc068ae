import Flow
import FlowTesting

private typealias TimedMiddleware = Middleware<Int, Int, TestClock>
private typealias TimedTestStore = TestStore<Int, Int, TestClock>

func checkEffects() async throws {
  try await checkPerforming()
  try await checkLiftedMiddleware()
  try checkCancelling()
  try checkDebouncing()
  try checkThrottling()
  try checkFeedbackOnOneKey()
  try checkFeedbackOnManyKeys()
  try await checkRefusedAnswer()
  try await checkStoppedChain()
}

/// Answers a step of 1 with a step of 100, once `delay` has passed.
private func reward(after delay: Duration) -> TimedMiddleware {
  Middleware(
    when: { (step: Int) -> Bool in step == 1 },
    effect: { (_: Int, _: Int, clock: TestClock) async -> Int? in
      try? await clock.sleep(for: delay)
      return 100
    })
}

private func runCounter(
  middlewares: [TimedMiddleware] = [], feedbacks: [Feedback<Int, Int, TestClock>] = [],
  _ body: (TimedTestStore, TestClock) throws -> Void
) throws {
  let clock: TestClock = TestClock()
  let feature: Feature<Int, Int, TestClock> = Feature(
    initial: 0, reducer: adding, middlewares: middlewares, feedbacks: feedbacks)
  try TestStore.run(feature, dependencies: clock) { store in try body(store, clock) }
}

private func checkPerforming() async throws {
  let countToThree: CounterMiddleware = Middleware { (count: Int, _: Int, _: Void) async -> Int? in
    count < 3 ? 1 : nil
  }
  let store: CounterStore = Store(Feature(initial: 0, reducer: adding, middlewares: [countToThree]))
  try await store.perform(1)
  check(await store.state, is: 3)
}

private func checkCancelling() throws {
  let start: TimedMiddleware = reward(after: .seconds(1)).cancellable(id: "reward")
  let stop: TimedMiddleware = .cancel(id: "reward", when: { (step: Int) -> Bool in step == 0 })
  try runCounter(middlewares: [start, stop]) { store, clock in
    try store.send(1) { count in count = 1 }
    try store.send(0)
    store.advance(clock, by: .seconds(1))
  }
}

private func checkDebouncing() throws {
  let debounced: TimedMiddleware = reward(after: .zero).debounced(
    id: 1, for: Duration.seconds(2), on: { (clock: TestClock) -> any Clock<Duration> in clock })
  try runCounter(middlewares: [debounced]) { store, clock in
    try store.send(1) { count in count = 1 }
    store.advance(clock, by: .seconds(1))
    try store.send(1) { count in count = 2 }
    store.advance(clock, by: .seconds(2))
    try store.receive(100) { count in count = 102 }
  }
}

private func checkThrottling() throws {
  let throttled: TimedMiddleware = reward(after: .zero).throttled(
    id: 1, for: Duration.seconds(2), on: { (clock: TestClock) -> any Clock<Duration> in clock })
  try runCounter(middlewares: [throttled]) { store, clock in
    try store.send(1) { count in count = 1 }
    try store.receive(100) { count in count = 101 }
    try store.send(1) { count in count = 102 }
    store.advance(clock, by: .seconds(2))
    try store.send(1) { count in count = 103 }
    try store.receive(100) { count in count = 203 }
  }
}

private func checkFeedbackOnOneKey() throws {
  let makeEven: Feedback<Int, Int, TestClock> = Feedback(
    query: { (count: Int) -> Int? in count.isMultiple(of: 2) ? nil : count },
    effect: { (key: Int, clock: TestClock) async throws -> Int in
      try await clock.sleep(for: .seconds(1))
      return key
    },
    answer: { (_: Int, result: Result<Int, any Error>) -> Int? in try? result.get() })
  try runCounter(feedbacks: [makeEven]) { store, clock in
    try store.send(1) { count in count = 1 }
    // The key 1 vanishes here, so only the effect for the key 3 answers.
    try store.send(2) { count in count = 3 }
    store.advance(clock, by: .seconds(1))
    try store.receive(3) { count in count = 6 }
  }
}

private func checkFeedbackOnManyKeys() throws {
  let feedback: Feedback<Int, Int, TestClock> = Feedback(
    keys: { (count: Int) -> [Int] in (1..<100).contains(count) ? [1, 2] : [] },
    effect: { (key: Int, clock: TestClock) async throws -> Int in
      try await clock.sleep(for: .seconds(key))
      guard key == 1 else { throw Mishap() }
      return 10
    },
    answer: { (_: Int, result: Result<Int, any Error>) -> Int? in (try? result.get()) ?? 100 })
  try runCounter(feedbacks: [feedback]) { store, clock in
    try store.send(1) { count in count = 1 }
    store.advance(clock, by: .seconds(2))
    try store.receive(10) { count in count = 11 }
    try store.receive(100) { count in count = 111 }
  }
}

/// Performs a step of 1, and returns the one problem that it leads to.
private func problem(of feature: CounterFeature) async throws -> Problem<Int> {
  let problems: Recorder<Problem<Int>> = Recorder()
  let store: CounterStore = Store(
    feature, dependencies: (), report: { (problem: Problem<Int>) in problems.record(problem) })
  try await store.perform(1)
  check(problems.values.count, is: 1)
  return unwrap(problems.values.first)
}

private func summary(of problem: Problem<Int>) -> String {
  switch problem {
  case .refused(let action, let error): "refused \(action as Int) \(type(of: error as any Error))"
  case .chainStopped(let rounds): "stopped \(rounds as Int)"
  @unknown default: "unknown"
  }
}

private func checkRefusedAnswer() async throws {
  var feature: CounterFeature = counter
  feature.middlewares = [Middleware { _, _, _ in -5 }]
  let reported: Problem<Int> = try await problem(of: feature)
  check(summary(of: reported), is: summary(of: .refused(-5, Mishap())))

  let description: String = reported.description
  check(!description.isEmpty)
  reported.log()
}

private func checkStoppedChain() async throws {
  var feature: CounterFeature = counter
  feature.roundLimit = 3
  feature.feedbacks = [
    Feedback(
      query: { count in count > 0 ? count : nil }, effect: { _, _ in }, answer: { _, _ in 1 })
  ]
  let reported: Problem<Int> = try await problem(of: feature)
  check(summary(of: reported), is: summary(of: .chainStopped(rounds: 3)))
}
