import Flow
import Testing

@testable import FlowTesting

private typealias HoldingStore = Store<Int, Int, Void>

/// A store that holds its answers, on an executor that runs effects only when a test says so.
private struct Owner {
  let executor: ManualExecutor = ManualExecutor()
  let problems: Recorder<Problem<Int>> = Recorder()
  let store: HoldingStore

  init(middlewares: [Middleware<Int, Int, Void>] = [], feedbacks: [Feedback<Int, Int, Void>] = []) {
    let feature = Feature(
      initial: 0, reducer: refusingNegatives, middlewares: middlewares, feedbacks: feedbacks)
    store = Store(
      feature, dependencies: (), holdingAnswers: true, executor: executor, report: problems.add)
    executor.drain()
  }

  var state: Int { store.assumeIsolated { $0.state } }
  var hasAnswers: Bool { store.assumeIsolated { $0.hasAnswers } }
  var runningEffectCount: Int { store.assumeIsolated { $0.runningEffectCount } }

  /// Commits `body` as one transaction, then lets the effects run.
  @discardableResult
  func commit<Value: Sendable>(
    _ body: @Sendable (isolated HoldingStore) throws -> Value
  ) throws -> Value {
    defer { executor.drain() }
    return try store.assumeIsolated { try $0.transaction(body) }
  }

  func takeAnswer() -> HoldingStore.Answer? {
    store.assumeIsolated { $0.takeAnswer() }
  }

  func refuse(_ answer: HoldingStore.Answer) {
    store.assumeIsolated { $0.refused(answer) }
    executor.drain()
  }
}

/// Answers with 100 for each of `keys`, which the state has while it is between 1 and 9.
private func whileSmall(keys: [String] = ["key"]) -> Feedback<Int, Int, Void> {
  Feedback(
    keys: { count in (1...9).contains(count) ? keys : [] },
    effect: { _, _ in },
    answer: { _, _ in 100 })
}

struct HeldAnswerTests {
  @Test func anAnswerWaitsUntilItIsTaken() throws {
    let owner = Owner(feedbacks: [whileSmall()])
    try owner.commit { try $0.send(1) }

    #expect(owner.state == 1)
    #expect(owner.hasAnswers)
    #expect(owner.takeAnswer()?.action == 100)
    #expect(!owner.hasAnswers)
  }

  @Test func committingAnAnswerEndsItsEffect() throws {
    let owner = Owner(middlewares: [Middleware(when: { $0 == 1 }, effect: { _, _, _ in 100 })])
    try owner.commit { try $0.send(1) }
    let answer = try #require(owner.takeAnswer())
    #expect(owner.runningEffectCount == 1)

    let wasApplied = try owner.commit { try $0.send(answer) }

    #expect(wasApplied)
    #expect(owner.state == 101)
    #expect(owner.runningEffectCount == 0)
  }

  @Test func answersKeepTheirRoundCount() throws {
    let endless = Feedback<Int, Int, Void>(
      query: { count in count > 0 ? count : nil }, effect: { _, _ in }, answer: { _, _ in 1 })
    let owner = Owner(feedbacks: [endless])
    try owner.commit { try $0.send(1) }

    for _ in 1...5 {
      let answer = try #require(owner.takeAnswer())
      try owner.commit { store in
        try store.send(0)
        try store.send(answer)
      }
    }

    #expect(!owner.hasAnswers)
    #expect(owner.problems.all.count == 1)
  }

  @Test func aWaitingAnswerIsDroppedWhenItsKeyVanishes() throws {
    let owner = Owner(feedbacks: [whileSmall()])
    try owner.commit { try $0.send(1) }
    try owner.commit { try $0.send(10) }

    #expect(!owner.hasAnswers)
    #expect(owner.takeAnswer() == nil)
  }

  @Test func aTakenAnswerIsDroppedWhenItsKeyVanishes() throws {
    let owner = Owner(feedbacks: [whileSmall()])
    try owner.commit { try $0.send(1) }
    let answer = try #require(owner.takeAnswer())
    try owner.commit { try $0.send(10) }

    let wasApplied = try owner.commit { try $0.send(answer) }

    #expect(!wasApplied)
    #expect(owner.state == 11)
  }

  @Test func anAnswerIsNotOfferedOnceTheOpenTransactionHasRemovedItsKey() throws {
    let owner = Owner(feedbacks: [whileSmall(keys: ["first", "second"])])
    try owner.commit { try $0.send(1) }

    try owner.commit { store in
      while let answer = store.takeAnswer() {
        try store.send(answer)
      }
    }

    #expect(owner.state == 101)
    #expect(owner.runningEffectCount == 0)
  }

  @Test func anAnswerIsNotOfferedOnceTheOpenTransactionCancelsItsID() throws {
    let reward = Middleware<Int, Int, Void>(when: { $0 == 1 }, effect: { _, _, _ in 100 })
    let owner = Owner(middlewares: [reward.cancellable(id: "id"), .cancel(id: "id") { $0 == 0 }])
    try owner.commit { try $0.send(1) }

    let hadAnswers = try owner.commit { store in
      try store.send(0)
      return store.hasAnswers
    }

    #expect(!hadAnswers)
  }

  @Test func anAnswerCanBeSentAgainAfterItsTransactionFailed() throws {
    let owner = Owner(feedbacks: [whileSmall()])
    try owner.commit { try $0.send(1) }
    let answer = try #require(owner.takeAnswer())
    #expect(throws: Oops()) {
      try owner.commit { store in
        try store.send(answer)
        throw Oops()
      }
    }

    try owner.commit { try $0.send(answer) }

    #expect(owner.state == 101)
  }

  @Test func aRefusedAnswersEffectRestartsOnlyAfterTheNextAction() throws {
    let owner = Owner(feedbacks: [whileSmall()])
    try owner.commit { try $0.send(1) }

    owner.refuse(try #require(owner.takeAnswer()))
    try owner.commit { _ in }
    #expect(owner.runningEffectCount == 0)

    try owner.commit { try $0.send(1) }
    #expect(owner.hasAnswers)
  }
}
