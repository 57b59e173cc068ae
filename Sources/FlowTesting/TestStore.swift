import Flow

/// A store for tests, which must account for all that happens in it.
///
/// It throws a ``TestFailure`` on a state change that nobody asserted, an action that nobody
/// expected, and an effect left running.
///
/// Effects run in a fixed order on the test's own thread, and each step returns when all have ended
/// or are waiting. Their answers are applied at once, as in a live store, and the test then catches
/// up with them one `receive` at a time.
public final class TestStore<
  State: Equatable & Sendable, Action: Equatable & Sendable, Dependencies: Sendable
> {
  private typealias Location = TestFailure.Location

  /// The state as far as the test has asserted it.
  public private(set) var state: State

  private let executor: ManualExecutor = ManualExecutor()
  private let inbox: Inbox<State, Action> = Inbox()
  /// Is `nil` after `cancelEffects`.
  private var store: Store<State, Action, Dependencies>?

  private init(_ feature: Feature<State, Action, Dependencies>, dependencies: Dependencies) {
    state = feature.initial
    store = Store(
      feature, dependencies: dependencies, holdingAnswers: false, executor: executor,
      report: inbox.addProblem, onAnswer: inbox.addAnswer)
    executor.drain()
  }

  /// Runs `body` against a new store, then checks that no action or effect is left over.
  public static func run(
    _ feature: Feature<State, Action, Dependencies>, dependencies: Dependencies,
    file: String = #fileID, line: Int = #line, _ body: (TestStore) throws -> Void
  ) throws {
    let testStore = TestStore(feature, dependencies: dependencies)
    defer { testStore.cancelEffects() }

    try body(testStore)

    let location = Location(file: file, line: line)
    try testStore.checkNothingUnexpected(at: location)
    try testStore.checkNothingRunning(at: location)
  }

  /// Runs `body` against a new store for a feature that has no dependencies.
  public static func run(
    _ feature: Feature<State, Action, Void>, file: String = #fileID, line: Int = #line,
    _ body: (TestStore) throws -> Void
  ) throws where Dependencies == Void {
    try run(feature, dependencies: (), file: file, line: line, body)
  }

  /// Sends an action. `change` must turn the previous state into the one that the action leads to.
  public func send(
    _ action: Action, file: String = #fileID, line: Int = #line,
    change: (inout State) throws -> Void = { _ in }
  ) throws {
    let location = Location(file: file, line: line)
    try checkNothingUnexpected(at: location)
    guard let store else {
      throw TestFailure("The store ended with cancelEffects(). Call that last.", at: location)
    }

    // The state is read before the effects run, since their answers change it further.
    let actual = try store.assumeIsolated { store in
      try store.send(action)
      return store.state
    }
    executor.drain()
    try checkState(actual, after: action, change: change, at: location)
  }

  /// Expects the next action from an effect to be `expected`, and to change the state as `change`
  /// does.
  public func receive(
    _ expected: Action, file: String = #fileID, line: Int = #line,
    change: (inout State) throws -> Void = { _ in }
  ) throws {
    try receive(
      where: { action in action == expected }, describedAs: "\(expected)", change: change,
      at: Location(file: file, line: line))
  }

  /// Expects the next action from an effect to satisfy `isExpected`, and to change the state as
  /// `change` does.
  public func receive(
    where isExpected: (Action) -> Bool, file: String = #fileID, line: Int = #line,
    change: (inout State) throws -> Void = { _ in }
  ) throws {
    try receive(
      where: isExpected, describedAs: "a matching action", change: change,
      at: Location(file: file, line: line))
  }

  /// Moves `clock` forward and runs the effects that were waiting for it.
  public func advance(_ clock: TestClock, by duration: Duration) {
    clock.advance(by: duration, runEffects: executor.drain)
  }

  /// Ends the store and its effects, for a test whose effects are meant to run on.
  public func cancelEffects() {
    // Freeing the store cancels its effects, and draining lets their tasks end.
    store = nil
    executor.drain()
  }

  private func receive(
    where isExpected: (Action) -> Bool, describedAs wanted: String,
    change: (inout State) throws -> Void, at location: Location
  ) throws {
    executor.drain()
    guard let answer = inbox.takeAnswer() else {
      // A problem, such as a refusal, would be the better explanation of a missing answer.
      try checkNothingUnexpected(at: location)
      let message = "Expected \(wanted), but no effect answered. Is one waiting for a clock?"
      throw TestFailure(message, at: location)
    }
    guard isExpected(answer.action) else {
      let message = "Expected \(wanted), but an effect answered \(answer.action)."
      throw TestFailure(message, at: location)
    }
    try checkState(answer.state, after: answer.action, change: change, at: location)
  }

  /// Checks that `change` turns the asserted state into `actual`, which then counts as asserted.
  private func checkState(
    _ actual: State, after action: Action, change: (inout State) throws -> Void,
    at location: Location
  ) throws {
    var expected = state
    try change(&expected)
    guard expected == actual else {
      let differences = Difference.all(expected: expected, actual: actual, path: "state")
      let heading = "After \(action), the state is not what the test asserts:"
      let lines = [heading] + differences.map { difference in "  \(difference)" }
      throw TestFailure(lines.joined(separator: "\n"), at: location)
    }
    state = actual
  }

  private func checkNothingUnexpected(at location: Location) throws {
    executor.drain()
    if let action = inbox.firstAnswer?.action {
      let message = "An effect answered \(action), which nobody expected. Call receive for it."
      throw TestFailure(message, at: location)
    }
    if let problem = inbox.firstProblem {
      throw TestFailure(problem.description, at: location)
    }
  }

  private func checkNothingRunning(at location: Location) throws {
    guard let store else { return }
    let count = store.assumeIsolated { store in store.runningEffectCount }
    guard count == 0 else {
      let cure = "Advance the clock, send what ends them, or call cancelEffects()."
      throw TestFailure("\(count) effect(s) still running. \(cure)", at: location)
    }
  }
}
