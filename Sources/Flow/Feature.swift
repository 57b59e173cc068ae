/// Everything that gives a store its behaviour: a first state, a reducer and the effects.
///
/// A feature only describes; nothing runs until a store is made from it. A live store and a test
/// store take the same value, and differ in the dependencies that they give to the effects.
public struct Feature<State: Sendable, Action: Sendable, Dependencies: Sendable>: Sendable {
  /// The state of a new store, and the one that `reset` returns to.
  public var initial: State
  /// Applies each action.
  public var reducer: Reducer<State, Action>
  /// Effects that actions set off.
  public var middlewares: [Middleware<State, Action, Dependencies>]
  /// Effects that the state calls for.
  public var feedbacks: [Feedback<State, Action, Dependencies>]
  /// How many times in a row feedback may answer feedback before the store stops the chain.
  public var roundLimit: Int = 5

  /// Makes a feature that begins at `initial`.
  public init(
    initial: State, reducer: Reducer<State, Action>,
    middlewares: [Middleware<State, Action, Dependencies>] = [],
    feedbacks: [Feedback<State, Action, Dependencies>] = []
  ) {
    self.initial = initial
    self.reducer = reducer
    self.middlewares = middlewares
    self.feedbacks = feedbacks
  }

  /// Makes a feature that begins at its state's default.
  public init(
    reducer: Reducer<State, Action>,
    middlewares: [Middleware<State, Action, Dependencies>] = [],
    feedbacks: [Feedback<State, Action, Dependencies>] = []
  ) where State: DefaultState {
    self.init(initial: State(), reducer: reducer, middlewares: middlewares, feedbacks: feedbacks)
  }
}
