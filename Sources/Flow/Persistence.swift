/// How a store loads and saves.
///
/// Saving is a step of the commit. If it fails the action is refused, so observers and effects
/// never hear of a state that is not stored.
public struct Persistence<State, Action>: Sendable {
  let load: @Sendable () throws -> State?
  let stage: @Sendable (State, Action) throws -> Void
  let save: @Sendable (State) throws -> Void

  /// Makes persistence from closures.
  ///
  /// - Parameters:
  ///   - load: Returns the stored state, or `nil` only if nothing was ever stored.
  ///   - stage: Sees each action and the state it led to, for storage that writes changes and not
  ///     whole states. If it throws, the whole transaction fails.
  ///   - save: Makes the state durable. It is called once for a whole transaction.
  public init(
    load: @escaping @Sendable () throws -> State?,
    stage: @escaping @Sendable (State, Action) throws -> Void = { _, _ in },
    save: @escaping @Sendable (State) throws -> Void
  ) {
    self.load = load
    self.stage = stage
    self.save = save
  }
}
