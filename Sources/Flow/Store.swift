/// Holds a state, changes it only through actions, and runs the effects that follow.
///
/// Each action takes the same steps: the reducer applies it, persistence saves it, observers are
/// told, and effects start. If one of the first two fails, the state is as it was and nobody hears
/// of the action. An effect may answer with another action, which takes the same steps.
///
/// Freeing a store cancels its effects and ends its sequences of states.
public actor Store<State: Sendable, Action: Sendable, Dependencies: Sendable> {
  /// An executor that can run both the store and its effects, such as an event loop.
  public typealias Executor = SerialExecutor & TaskExecutor

  /// The current state.
  public internal(set) var state: State

  let feature: Feature<State, Action, Dependencies>
  let dependencies: Dependencies
  let persistence: Persistence<State, Action>?
  let executor: (any Executor)?
  let report: @Sendable (Problem<Action>) -> Void
  let observers: Observers<State> = Observers()
  var effects: Effects
  var hasUpdatedFeedback: Bool = false

  /// Whether effects' answers wait in `heldAnswers` for the store's owner to send them.
  let holdsAnswers: Bool
  var heldAnswers: [Answer] = []
  /// Is told of each answer that the store has sent by itself, with the state that it led to.
  let onAnswer: (@Sendable (Action, State) -> Void)?

  var openTransaction: Transaction?
  /// What the middlewares have asked for in the open transaction, in the order of the actions.
  /// Keeping them in `Transaction` would make it generic, which doubles the cost of a commit.
  var pendingPlans: [Plan<Action>] = []
  /// Fails the outermost transaction even if the error is caught on the way, since storage may
  /// hold a part of the action that it failed on.
  var stagingFailure: (any Error)?

  // Generic code looks up type metadata even to ask whether an array is empty. Knowing these two,
  // and whether there are observers, takes two thirds off a `send`.

  /// The feature's reducer as a plain function.
  let reduce: @Sendable (inout State, Action) throws -> Void
  /// Whether the feature has any middleware or feedback.
  let hasEffects: Bool

  private let defaultIsolation: DefaultIsolation = DefaultIsolation()

  /// The executor given at creation, or else an ordinary actor's.
  public nonisolated var unownedExecutor: UnownedSerialExecutor {
    executor?.asUnownedSerialExecutor() ?? defaultIsolation.unownedExecutor
  }

  /// Makes a store that keeps its state in memory.
  ///
  /// - Parameters:
  ///   - feature: The first state, the reducer and the effects.
  ///   - dependencies: What the effects are given to reach the outside with.
  ///   - executor: Runs the store and its effects, in place of Swift's shared threads.
  ///   - report: Is told of what goes wrong where there is no caller to throw to.
  public init(
    _ feature: Feature<State, Action, Dependencies>, dependencies: Dependencies,
    executor: (any Executor)? = nil,
    report: @escaping @Sendable (Problem<Action>) -> Void = { $0.log() }
  ) {
    self.init(
      feature, dependencies: dependencies, holdingAnswers: false, executor: executor, report: report
    )
  }

  /// Makes a store, in memory, for a feature that has no dependencies.
  public init(_ feature: Feature<State, Action, Void>) where Dependencies == Void {
    self.init(feature, dependencies: ())
  }

  /// Makes a store that loads its state and saves each change.
  ///
  /// If loading fails there is no store, so stored data is never replaced with defaults.
  public init(
    _ feature: Feature<State, Action, Dependencies>, dependencies: Dependencies,
    persistence: Persistence<State, Action>,
    executor: (any Executor)? = nil,
    report: @escaping @Sendable (Problem<Action>) -> Void = { $0.log() }
  ) throws {
    let storedState = try persistence.load()
    self.init(
      feature, state: storedState ?? feature.initial, dependencies: dependencies,
      persistence: persistence, holdsAnswers: false, executor: executor, report: report,
      onAnswer: nil)
  }

  /// Makes a store, in memory, that can leave its effects' answers for `takeAnswers`, or else send
  /// them and tell `onAnswer`.
  package init(
    _ feature: Feature<State, Action, Dependencies>, dependencies: Dependencies,
    holdingAnswers: Bool,
    executor: (any Executor)? = nil,
    report: @escaping @Sendable (Problem<Action>) -> Void = { $0.log() },
    onAnswer: (@Sendable (Action, State) -> Void)? = nil
  ) {
    self.init(
      feature, state: feature.initial, dependencies: dependencies,
      persistence: nil, holdsAnswers: holdingAnswers, executor: executor, report: report,
      onAnswer: onAnswer)
  }

  private init(
    _ feature: Feature<State, Action, Dependencies>, state: State, dependencies: Dependencies,
    persistence: Persistence<State, Action>?, holdsAnswers: Bool, executor: (any Executor)?,
    report: @escaping @Sendable (Problem<Action>) -> Void,
    onAnswer: (@Sendable (Action, State) -> Void)?
  ) {
    self.feature = feature
    self.state = state
    self.dependencies = dependencies
    self.persistence = persistence
    self.holdsAnswers = holdsAnswers
    self.executor = executor
    self.report = report
    self.onAnswer = onAnswer
    effects = Effects(feedbackCount: feature.feedbacks.count)
    reduce = feature.reducer.function
    hasEffects = !feature.middlewares.isEmpty || !feature.feedbacks.isEmpty

    // The first state may already call for effects. An initializer is not isolated to the store,
    // so a task starts them.
    if !feature.feedbacks.isEmpty {
      Task(executorPreference: executor) { await self.startFirstFeedback() }
    }
  }

  deinit {
    observers.finish()
  }

  /// Applies and saves an action, and starts its effects without waiting for them.
  ///
  /// It throws if the reducer refuses the action or the save fails. Nothing has changed then.
  public func send(_ action: Action) throws {
    try apply(action, causedBy: Cause())
  }

  /// Sends an action and waits for all that it sets off. Cancelling the caller cancels that work.
  public func perform(_ action: Action) async throws {
    let chain = Chain()
    try apply(action, causedBy: Cause(chain: chain))
    await chain.finished()
    try Task.checkCancellation()
  }

  /// Cancels every effect and returns to the feature's initial state.
  ///
  /// Inside a transaction it is like an action: it is saved with the others, or does not happen.
  public func reset() throws {
    try withTransaction {
      state = feature.initial
      pendingPlans = []
      openTransaction?.noteReset()
    }
  }

  func apply(_ action: Action, causedBy cause: Cause) throws {
    if openTransaction != nil || persistence != nil {
      return try applyInTransaction(action, causedBy: cause)
    }

    // Nothing can fail after the reducer, so no transaction is needed. One would keep the old
    // state alive, and the reducer would have to copy each collection that it changes.
    try reduce(&state, action)
    if !observers.isEmpty {
      observers.publish(state)
    }
    if hasEffects {
      startEffects(of: action, causedBy: cause)
    }
  }

  private func startEffects(of action: Action, causedBy cause: Cause) {
    carryOut(plans(for: action), causedBy: cause)
    updateFeedback(causedBy: cause)
  }
}

/// Lends the store an ordinary actor's executor when it was given none.
private actor DefaultIsolation {}
