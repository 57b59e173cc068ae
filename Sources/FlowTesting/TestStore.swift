import Flow
import Synchronization

/// A store for tests. It throws on a state change that nobody asserted, an action that nobody expected, and an
/// effect left running.
///
/// Effects run in a fixed order on the test's own thread, and each step returns when all have ended or are waiting.
public final class TestStore<
  State: Equatable & Sendable, Action: Equatable & Sendable, Dependencies: Sendable
> {
  private final class Inbox: Sendable {
    let answers: Mutex<[(action: Action, state: State)]> = Mutex([])
    let problems: Mutex<[Problem<Action>]> = Mutex([])
  }

  /// The state as far as the test has asserted it.
  public private(set) var state: State

  private let executor: ManualExecutor = ManualExecutor()
  private let inbox: Inbox = Inbox()
  private var store: Store<State, Action, Dependencies>?

  private init(_ feature: Feature<State, Action, Dependencies>, _ dependencies: Dependencies) {
    state = feature.initial
    store = Store(feature, dependencies: dependencies, executor: executor) { [inbox] problem in
      inbox.problems.withLock { $0.append(problem) }
    }
    store?.assumeIsolated { [inbox] in
      $0.onAnswer = { action, state in inbox.answers.withLock { $0.append((action, state)) } }
    }
    executor.drain()
  }

  /// Runs `body` against a new store, then checks that no action or effect is left over.
  public static func run(
    _ feature: Feature<State, Action, Dependencies>, dependencies: Dependencies,
    file: String = #fileID, line: Int = #line, _ body: (TestStore) throws -> Void
  ) throws {
    let test = TestStore(feature, dependencies)
    defer { test.cancelEffects() }
    try body(test)
    try test.checkNothingUnexpected(file, line)
    if let count = test.store?.assumeIsolated({ $0.runningEffectCount }), count > 0 {
      throw TestFailure(
        "\(count) effect(s) still running. Advance the clock, send what ends them, or call cancelEffects().",
        file, line
      )
    }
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
    try checkNothingUnexpected(file, line)
    guard let store else {
      throw TestFailure("The store ended with cancelEffects(). Call that last.", file, line)
    }
    let actual = try store.assumeIsolated { store in
      try store.send(action)
      return store.state
    }
    executor.drain()
    try check(actual, after: action, change, file, line)
  }

  /// Expects the next action from an effect to be `expected`, and to change the state as `change` does.
  public func receive(
    _ expected: Action, file: String = #fileID, line: Int = #line,
    change: (inout State) throws -> Void = { _ in }
  ) throws {
    try receive(where: { $0 == expected }, "\(expected)", file, line, change)
  }

  /// Expects the next action from an effect to satisfy `isExpected`, and to change the state as `change` does.
  public func receive(
    where isExpected: (Action) -> Bool, file: String = #fileID, line: Int = #line,
    change: (inout State) throws -> Void = { _ in }
  ) throws {
    try receive(where: isExpected, "a matching action", file, line, change)
  }

  /// Moves `clock` forward and runs the effects that were waiting for it.
  public func advance(_ clock: TestClock, by duration: Duration) {
    clock.advance(by: duration, settle: executor.drain)
  }

  /// Ends the store and its effects, for a test whose effects are meant to run on.
  public func cancelEffects() {
    store = nil
    executor.drain()
  }

  private func receive(
    where isExpected: (Action) -> Bool, _ wanted: String, _ file: String, _ line: Int,
    _ change: (inout State) throws -> Void
  ) throws {
    executor.drain()
    guard let answer = inbox.answers.withLock({ $0.isEmpty ? nil : $0.removeFirst() }) else {
      try checkNothingUnexpected(file, line)
      throw TestFailure(
        "Expected \(wanted), but no effect answered. Is one waiting for a clock?", file, line)
    }
    guard isExpected(answer.action) else {
      throw TestFailure("Expected \(wanted), but an effect answered \(answer.action).", file, line)
    }
    try check(answer.state, after: answer.action, change, file, line)
  }

  private func check(
    _ actual: State, after action: Action, _ change: (inout State) throws -> Void, _ file: String,
    _ line: Int
  ) throws {
    var expected = state
    try change(&expected)
    guard expected == actual else {
      let differences = Difference.all(expected: expected, actual: actual, path: "state")
      let heading = "After \(action), the state is not what the test asserts:"
      let lines = [heading] + differences.map { difference in "  \(difference)" }
      throw TestFailure(lines.joined(separator: "\n"), file, line)
    }
    state = actual
  }

  private func checkNothingUnexpected(_ file: String, _ line: Int) throws {
    executor.drain()
    if let answer = inbox.answers.withLock({ $0.first }) {
      throw TestFailure(
        "An effect answered \(answer.action), which nobody expected. Call receive for it.", file,
        line)
    }
    if let problem = inbox.problems.withLock({ $0.first }) {
      throw TestFailure("\(problem)", file, line)
    }
  }
}
