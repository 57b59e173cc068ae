/// An effect that runs for as long as the state calls for it.
///
/// A feedback loop finds keys in the state. A new key starts an effect, and a key that vanishes
/// cancels its effect and drops a late result. Because it follows the state and not an action, it
/// starts again by itself when a stored state is loaded.
///
/// An effect runs once for its key. But if it is cancelled with its `perform`, or its answer is
/// refused, it starts again after the next action that leaves the key in the state.
public struct Feedback<State: Sendable, Action: Sendable, Dependencies: Sendable>: Sendable {
  /// A key that the state has, with the work that it calls for.
  struct Demand {
    let key: AnyHashable
    /// Whether another state has the key too.
    let isIn: @Sendable (State) -> Bool
    let operation: @Sendable (Dependencies) async -> Action?
  }

  let demands: @Sendable (State) -> [Demand]
  /// Whether the state has no key, which is the usual case. Asking this first halves the cost of an
  /// idle loop.
  let isIdle: @Sendable (State) -> Bool

  /// Makes a loop that runs one effect for each key in the state.
  ///
  /// - Parameters:
  ///   - keys: Finds the work that a state calls for. It runs after every change, so keep it cheap.
  ///   - effect: Does the work for one key.
  ///   - answer: Turns the effect's success or failure into an action, or into none.
  public init<Key: Hashable & Sendable, Success>(
    keys: @escaping @Sendable (State) -> [Key],
    effect: @escaping @Sendable (Key, Dependencies) async throws -> Success,
    answer: @escaping @Sendable (Key, Result<Success, any Error>) -> Action?
  ) {
    @Sendable func demand(for key: Key) -> Demand {
      Demand(key: key) { state in
        keys(state).contains(key)
      } operation: { dependencies in
        do {
          let success = try await effect(key, dependencies)
          return answer(key, .success(success))
        } catch {
          return answer(key, .failure(error))
        }
      }
    }

    isIdle = { state in keys(state).isEmpty }
    demands = { state in keys(state).map(demand) }
  }

  /// Makes a loop that runs at most one effect at a time.
  ///
  /// - Parameters:
  ///   - query: Finds the work that a state calls for, or `nil` if there is none.
  ///   - effect: Does the work for the key.
  ///   - answer: Turns the effect's success or failure into an action, or into none.
  public init<Key: Hashable & Sendable, Success>(
    query: @escaping @Sendable (State) -> Key?,
    effect: @escaping @Sendable (Key, Dependencies) async throws -> Success,
    answer: @escaping @Sendable (Key, Result<Success, any Error>) -> Action?
  ) {
    let keys: @Sendable (State) -> [Key] = { state in
      guard let key = query(state) else { return [] }
      return [key]
    }
    self.init(keys: keys, effect: effect, answer: answer)
  }
}
