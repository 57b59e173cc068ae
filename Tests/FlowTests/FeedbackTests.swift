import Flow
import FlowTesting
import Testing

struct FeedbackTests {
  private let clock: TestClock = TestClock()

  /// The counts 1 and 2 are keys. After a second, even if it has been cancelled, the effect for 1
  /// succeeds and answers 50, and the effect for 2 fails and answers -50.
  private func feature(initial: Int) -> Feature<Int, Int, TestClock> {
    let feedback = Feedback<Int, Int, TestClock>(
      query: { count in (1...2).contains(count) ? count : nil },
      effect: { key, clock in
        try? await clock.sleep(for: .seconds(1))
        if key == 2 { throw Oops() }
      },
      answer: { _, result in
        switch result {
        case .success: 50
        case .failure: -50
        }
      })
    return Feature(initial: initial, reducer: adding, feedbacks: [feedback])
  }

  @Test func aKeyInTheFirstStateStartsItsEffect() throws {
    try TestStore.run(feature(initial: 1), dependencies: clock) { store in
      store.advance(clock, by: .seconds(1))
      try store.receive(50) { count in count = 51 }
    }
  }

  @Test func aNewKeyReplacesTheEffectAndItsLateResultIsDropped() throws {
    try TestStore.run(feature(initial: 1), dependencies: clock) { store in
      try store.send(1) { count in count = 2 }
      store.advance(clock, by: .seconds(1))
      try store.receive(-50) { count in count = -48 }
    }
  }

  @Test func aChainStopsAfterFiveRoundsAndSaysSo() async throws {
    let endless = Feedback<Int, Int, Void>(
      query: { count in count > 0 ? count : nil },
      effect: { _, _ in },
      answer: { _, _ in 1 })
    let feature = Feature(initial: 0, reducer: adding, feedbacks: [endless])
    let problems = Recorder<Problem<Int>>()
    let store = Store(feature, dependencies: (), report: problems.add)

    try await store.perform(1)

    #expect(await store.state == 6)
    #expect(problems.all.count == 1)
    let problem = try #require(problems.all.first)
    #expect(problem.description.contains("5 rounds"))
  }
}
