import Flow
import Testing

@testable import FlowTesting

private typealias HoldingStore = Store<Int, Int, Void>

/// A store that holds its answers, on an executor that runs effects only when a test says so.
private struct Owner {
  let executor = ManualExecutor()
  let problems = Recorder<Problem<Int>>()
  let store: HoldingStore

  init(_ feedback: Feedback<Int, Int, Void>) {
    let feature = Feature(initial: 0, reducer: refusingNegatives, feedbacks: [feedback])
    store = Store(
      feature, dependencies: (), holdingAnswers: true, executor: executor, report: problems.add)
    executor.drain()
  }

  var state: Int { store.assumeIsolated { $0.state } }
  var runningEffectCount: Int { store.assumeIsolated { $0.runningEffectCount } }

  func draft() -> HoldingStore.Draft {
    store.assumeIsolated { $0.draft() }
  }

  /// Commits what `body` does to a draft, then lets the effects run.
  @discardableResult
  func commit<Value>(_ body: (inout HoldingStore.Draft) throws -> Value) throws -> Value {
    var draft = draft()
    let value = try body(&draft)
    store.assumeIsolated { [draft] in $0.commit(draft) }
    executor.drain()
    return value
  }

  func takeAnswers() -> [HoldingStore.Answer] {
    store.assumeIsolated { $0.takeAnswers() }
  }
}

/// Answers for each of `keys`, which the state has while it is between 1 and 9.
private func whileSmall(keys: [String] = ["key"], answer: Int = 100) -> Feedback<Int, Int, Void> {
  Feedback(
    keys: { count in (1...9).contains(count) ? keys : [] },
    effect: { _, _ in },
    answer: { _, _ in answer })
}

struct DraftTests {
  @Test func theStoreKeepsItsStateUntilTheCommit() throws {
    let owner = Owner(whileSmall())
    var draft = owner.draft()

    try draft.send(1)
    owner.executor.drain()

    #expect(draft.state == 1)
    #expect(owner.state == 0)
    #expect(owner.runningEffectCount == 0)
  }

  @Test func anAnswerWaitsUntilItIsTaken() throws {
    let owner = Owner(whileSmall())
    try owner.commit { try $0.send(1) }

    #expect(owner.state == 1)
    #expect(owner.takeAnswers().map(\.action) == [100])
    #expect(owner.takeAnswers().isEmpty)
  }

  @Test func committingAnAnswerEndsItsEffect() throws {
    let owner = Owner(whileSmall(answer: 2))
    try owner.commit { try $0.send(1) }
    let answer = try #require(owner.takeAnswers().first)
    #expect(owner.runningEffectCount == 1)

    let wasApplied = try owner.commit { try $0.send(answer) }

    #expect(wasApplied)
    #expect(owner.state == 3)
    #expect(owner.runningEffectCount == 0)
  }

  @Test func answersKeepTheirRoundCount() throws {
    let endless = Feedback<Int, Int, Void>(
      query: { count in count > 0 ? count : nil }, effect: { _, _ in }, answer: { _, _ in 1 })
    let owner = Owner(endless)
    try owner.commit { try $0.send(1) }

    for _ in 1...5 {
      let answer = try #require(owner.takeAnswers().first)
      try owner.commit { draft in
        try draft.send(0)
        return try draft.send(answer)
      }
    }

    #expect(owner.takeAnswers().isEmpty)
    #expect(owner.problems.all.count == 1)
  }

  @Test func aWaitingAnswerIsDroppedWhenItsKeyVanishes() throws {
    let owner = Owner(whileSmall())
    try owner.commit { try $0.send(1) }
    try owner.commit { try $0.send(10) }

    #expect(owner.takeAnswers().isEmpty)
  }

  @Test func aTakenAnswerIsDroppedWhenItsKeyVanishes() throws {
    let owner = Owner(whileSmall())
    try owner.commit { try $0.send(1) }
    let answer = try #require(owner.takeAnswers().first)
    try owner.commit { try $0.send(10) }

    let wasApplied = try owner.commit { try $0.send(answer) }

    #expect(!wasApplied)
    #expect(owner.state == 11)
  }

  @Test func anAnswerIsDroppedOnceTheDraftHasRemovedItsKey() throws {
    let owner = Owner(whileSmall(keys: ["first", "second"]))
    try owner.commit { try $0.send(1) }

    let applied = try owner.commit { draft in try owner.takeAnswers().map { try draft.send($0) } }

    #expect(applied == [true, false])
    #expect(owner.state == 101)
    #expect(owner.runningEffectCount == 0)
  }

  @Test func anAnswerCanBeSentAgainAfterItsDraftWasDropped() throws {
    let owner = Owner(whileSmall())
    try owner.commit { try $0.send(1) }
    let answer = try #require(owner.takeAnswers().first)
    var dropped = owner.draft()
    _ = try dropped.send(answer)

    try owner.commit { try $0.send(answer) }

    #expect(owner.state == 101)
  }

  @Test func aKeyThatAnAnswerTakesAwayAndTheNextActionBringsBackIsNew() throws {
    let whileOdd = Feedback<Int, Int, Void>(
      query: { count in count.isMultiple(of: 2) ? nil : "key" }, effect: { _, _ in },
      answer: { _, _ in 1 })
    let owner = Owner(whileOdd)
    try owner.commit { try $0.send(1) }
    let answer = try #require(owner.takeAnswers().first)

    try owner.commit { draft in
      _ = try draft.send(answer)
      try draft.send(1)
    }

    #expect(owner.takeAnswers().count == 1)
  }

  @Test func aRefusedAnswersEffectRestartsOnlyAfterTheNextAction() throws {
    let owner = Owner(whileSmall(answer: -100))
    try owner.commit { try $0.send(1) }
    let answer = try #require(owner.takeAnswers().first)

    let wasApplied = try owner.commit { try? $0.send(answer) }
    #expect(wasApplied == nil)
    #expect(owner.runningEffectCount == 0)

    try owner.commit { try $0.send(1) }
    #expect(owner.takeAnswers().count == 1)
  }
}
