/// Holds a state, changes it only through actions, and runs the effects that follow.
public actor Store<State: Sendable, Action: Sendable, Dependencies: Sendable> {
  /// An executor that can run both the store and its effects, such as an event loop.
  public typealias Executor = SerialExecutor & TaskExecutor

  /// The current state.
  public private(set) var state: State

  let feature: Feature<State, Action, Dependencies>
  let dependencies: Dependencies
  let executor: (any Executor)?
  let report: @Sendable (Problem<Action>) -> Void
  let observers: Observers<State> = Observers()
  var effects: Effects = Effects()
  /// Told of each action that an effect answered with, once it has been applied.
  package var onAnswer: ((Action, State) -> Void)?

  private let isolation: Isolation = Isolation()
  private let reduce: @Sendable (inout State, Action) throws -> Void
  private let persistence: Persistence<State, Action>?
  /// Known ahead, since asking a generic collection whether it is empty costs more than a small reducer does.
  private let hasEffects: Bool
  private let isPersistent: Bool
  /// How many actions the open transaction has applied, or `nil` if none is open.
  private var uncommitted: Int?
  /// Fails the whole transaction, since storage may hold a part of the action that it failed on.
  private var stagingFailure: (any Error)?
  /// The effects that those actions will set off.
  private var planned: [Plan<Action>] = []

  /// The executor given at creation, or else an ordinary actor's.
  public nonisolated var unownedExecutor: UnownedSerialExecutor {
    executor?.asUnownedSerialExecutor() ?? isolation.unownedExecutor
  }

  /// Makes a store that keeps its state in memory.
  public init(
    _ feature: Feature<State, Action, Dependencies>, dependencies: Dependencies,
    executor: (any Executor)? = nil,
    report: @escaping @Sendable (Problem<Action>) -> Void = { $0.log() }
  ) {
    self.init(feature, feature.initial, dependencies, nil, executor, report)
  }

  /// Makes a store, in memory, for a feature that has no dependencies.
  public init(_ feature: Feature<State, Action, Void>) where Dependencies == Void {
    self.init(feature, dependencies: ())
  }

  /// Makes a store that loads its state and saves each change. If loading fails there is no store, so stored data
  /// is never replaced with defaults.
  public init(
    _ feature: Feature<State, Action, Dependencies>, dependencies: Dependencies,
    persistence: Persistence<State, Action>,
    executor: (any Executor)? = nil,
    report: @escaping @Sendable (Problem<Action>) -> Void = { $0.log() }
  ) throws {
    self.init(
      feature, try persistence.load() ?? feature.initial, dependencies, persistence, executor,
      report)
  }

  private init(
    _ feature: Feature<State, Action, Dependencies>, _ state: State, _ dependencies: Dependencies,
    _ persistence: Persistence<State, Action>?, _ executor: (any Executor)?,
    _ report: @escaping @Sendable (Problem<Action>) -> Void
  ) {
    self.feature = feature
    self.state = state
    self.dependencies = dependencies
    self.persistence = persistence
    self.executor = executor
    self.report = report
    reduce = feature.reducer.atomicBody
    hasEffects = !feature.middlewares.isEmpty || !feature.feedbacks.isEmpty
    isPersistent = persistence != nil
    guard !feature.feedbacks.isEmpty else { return }
    Task(executorPreference: executor) { await self.followState(Cause()) }
  }

  deinit { observers.finish() }

  /// Applies and saves an action, and starts its effects without waiting for them.
  public func send(_ action: Action) throws {
    try apply(action, Cause())
  }

  /// Sends an action and waits for all that it sets off. Cancelling the caller cancels that work.
  public func perform(_ action: Action) async throws {
    let chain = Chain()
    try apply(action, Cause(chain: chain))
    await chain.finished()
    try Task.checkCancellation()
  }

  /// Groups the actions sent in `body` under one save. Observers and effects learn of them only after it, and if
  /// `body` or the save throws, none of them happened.
  public func transaction<Value>(_ body: @Sendable (isolated Store) throws -> Value) throws -> Value
  {
    try commit(Cause()) { try body(self) }
  }

  /// Cancels every effect and returns to the feature's initial state.
  public func reset() throws {
    try commit(Cause()) {
      state = feature.initial
      try persistence?.save(state)
      effects = Effects()
    }
    if uncommitted == nil { observers.publish(state) }
  }

  func apply(_ action: Action, _ cause: Cause) throws {
    guard !isPersistent, uncommitted == nil else { return try applyInTransaction(action, cause) }
    try reduce(&state, action)
    if observers.areAny { observers.publish(state) }
    if hasEffects { startEffects(of: action, cause) }
  }

  @inline(never)
  private func startEffects(of action: Action, _ cause: Cause) {
    start(plans(for: action), cause)
    followState(cause)
  }

  @inline(never)
  private func applyInTransaction(_ action: Action, _ cause: Cause) throws {
    guard uncommitted != nil else {
      return try commit(cause) { try applyInTransaction(action, cause) }
    }
    try reduce(&state, action)
    do {
      try persistence?.stage(state, action)
    } catch {
      stagingFailure = error
      throw error
    }
    uncommitted? += 1
    if hasEffects { planned += plans(for: action) }
  }

  private func commit<Value>(_ cause: Cause, _ body: () throws -> Value) throws -> Value {
    let (before, outer, plannedBefore) = (state, uncommitted, planned.count)
    if outer == nil { uncommitted = 0 }
    let value: Value
    do {
      value = try body()
      if let stagingFailure { throw stagingFailure }
      if outer == nil, uncommitted != 0 { try persistence?.save(state) }
    } catch {
      (state, uncommitted) = (before, outer)
      if outer == nil { stagingFailure = nil }
      planned.removeSubrange(plannedBefore...)
      throw error
    }
    guard outer == nil else { return value }
    if uncommitted.take() != 0 { observers.publish(state) }
    start(exchange(&planned, with: []), cause)
    followState(cause)
    return value
  }
}

/// Lends the store an ordinary actor's executor when it was given none.
private actor Isolation {}
