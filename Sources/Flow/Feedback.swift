/// An effect keyed on state: a new key starts it, a vanished key cancels it, and a late result is dropped.
///
/// Because it follows the state and not an action, it starts again by itself when a stored state is loaded.
public struct Feedback<State: Sendable, Action: Sendable, Dependencies: Sendable>: Sendable {
  typealias Demand = (key: AnyHashable, operation: @Sendable (Dependencies) async -> Action?)

  let demands: @Sendable (State) -> [Demand]
  /// The cheap question, which after most actions is the only one.
  let isIdle: @Sendable (State) -> Bool

  /// Runs one `effect` for each key in the state, and turns its success or failure into an action.
  public init<Key: Hashable & Sendable, Success>(
    keys: @escaping @Sendable (State) -> [Key],
    effect: @escaping @Sendable (Key, Dependencies) async throws -> Success,
    answer: @escaping @Sendable (Key, Result<Success, any Error>) -> Action?
  ) {
    isIdle = { keys($0).isEmpty }
    demands = { state in
      keys(state).map { key in
        let operation: @Sendable (Dependencies) async -> Action? = { dependencies in
          do {
            return answer(key, .success(try await effect(key, dependencies)))
          } catch {
            return answer(key, .failure(error))
          }
        }
        return (AnyHashable(key), operation)
      }
    }
  }

  /// Runs `effect` while `query` finds a key in the state, and turns its success or failure into an action.
  public init<Key: Hashable & Sendable, Success>(
    query: @escaping @Sendable (State) -> Key?,
    effect: @escaping @Sendable (Key, Dependencies) async throws -> Success,
    answer: @escaping @Sendable (Key, Result<Success, any Error>) -> Action?
  ) {
    self.init(keys: { query($0).map { [$0] } ?? [] }, effect: effect, answer: answer)
  }
}
