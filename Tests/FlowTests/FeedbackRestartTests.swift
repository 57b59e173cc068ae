import Flow
import FlowTesting
import Testing

struct FeedbackRestartTests {
  private let starts: Recorder<String> = Recorder()

  /// A store whose one key stays for as long as the count is positive.
  private func makeStore(
    effect: @escaping @Sendable (_ attempt: Int) async throws -> Int?
  ) -> Store<Int, Int, Void> {
    let feedback = Feedback<Int, Int, Void>(
      query: { count in count > 0 ? "key" : nil },
      effect: { [starts] key, _ in
        starts.add(key)
        return try await effect(starts.all.count)
      },
      answer: { _, result in try? result.get() })
    let feature = Feature(initial: 0, reducer: refusingNegatives, feedbacks: [feedback])
    return Store(feature, dependencies: (), report: { _ in })
  }

  @Test func anEffectWhoseAnswerWasRefusedRestartsAfterTheNextAction() async throws {
    let store = makeStore { attempt in attempt == 1 ? -1000 : 100 }

    try await store.perform(1)
    #expect(starts.all.count == 1)
    #expect(await store.runningEffectCount == 0)

    try await store.perform(1)
    #expect(await store.state == 102)
  }

  @Test func anEffectThatWasCancelledRestartsAfterTheNextAction() async throws {
    let store = makeStore { attempt in
      if attempt == 1 {
        try await TestClock().sleep(for: .seconds(1))
      }
      return 100
    }

    let caller = Task { try await store.perform(1) }
    caller.cancel()
    await #expect(throws: CancellationError.self) { try await caller.value }
    #expect(starts.all.count == 1)
    #expect(await store.runningEffectCount == 0)

    try await store.perform(1)
    #expect(await store.state == 102)
  }

  @Test(arguments: [100, nil])
  func anEffectThatRanToItsEndDoesNotRestart(answer: Int?) async throws {
    let store = makeStore { _ in answer }
    try await store.perform(1)
    try await store.perform(1)
    #expect(starts.all.count == 1)
  }
}
