import Flow
import FlowTesting
import Testing

struct TestStoreTests {
  /// The message with which a test store fails when `body` is the test.
  private func failure(
    with middleware: TimedMiddleware, _ body: (TestStore<Int, Int, TestClock>) throws -> Void
  ) throws -> String {
    let failure = try #require(throws: TestFailure.self) {
      try TestStore.run(counter(with: middleware), dependencies: TestClock(), body)
    }
    return failure.description
  }

  @Test func itFailsOnAChangeThatNobodyAsserted() throws {
    let message = try failure(with: quickReward) { store in try store.send(2) }
    #expect(message.contains("the test asserts"))
  }

  @Test func itFailsOnAnAnswerThatNobodyExpected() throws {
    let message = try failure(with: quickReward) { store in
      try store.send(1) { count in count = 1 }
    }
    #expect(message.contains("nobody expected"))
  }

  @Test func itFailsOnAnEffectLeftRunning() throws {
    let message = try failure(with: slowReward) { store in
      try store.send(1) { count in count = 1 }
    }
    #expect(message.contains("still running"))
  }

  @Test func itFailsOnAnAnswerThatNeverCame() throws {
    let message = try failure(with: slowReward) { store in try store.receive(100) }
    #expect(message.contains("no effect answered"))
  }
}
