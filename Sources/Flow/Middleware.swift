/// An effect that an action sets off. It sees the state after that action, and may answer with another action.
public struct Middleware<State: Sendable, Action: Sendable, Dependencies: Sendable>: Sendable {
  let plan: @Sendable (State, Action, Dependencies) -> Plan<Action>?

  /// Makes a middleware that runs `effect` for each action that `isWanted` accepts.
  public init(
    when isWanted: @escaping @Sendable (Action) -> Bool = { _ in true },
    effect: @escaping @Sendable (State, Action, Dependencies) async -> Action?
  ) {
    plan = { state, action, dependencies in
      isWanted(action) ? Plan(operation: { await effect(state, action, dependencies) }) : nil
    }
  }

  private init(plan: @escaping @Sendable (State, Action, Dependencies) -> Plan<Action>?) {
    self.plan = plan
  }

  /// A middleware that cancels the running effect with this `id`.
  public static func cancel(
    id: some Hashable & Sendable, when isWanted: @escaping @Sendable (Action) -> Bool
  ) -> Middleware {
    Middleware(plan: { _, action, _ in isWanted(action) ? Plan(id: [id]) : nil })
  }

  /// Gives the effect an `id`. Starting it again cancels the earlier run, and so does ``cancel(id:when:)``.
  public func cancellable(id: some Hashable & Sendable) -> Middleware {
    amended { plan, _ in plan.id = [id] }
  }

  /// Runs the effect only once `delay` has passed with no further action for it.
  public func debounced(
    id: some Hashable & Sendable, for delay: Duration,
    on clock: @escaping @Sendable (Dependencies) -> any Clock<Duration>
  ) -> Middleware {
    amended { plan, dependencies in
      let (operation, wait) = (plan.operation, clock(dependencies).alarm(after: delay))
      plan.id = [id]
      plan.operation = { await wait() ? await operation?() : nil }
    }
  }

  /// Runs the effect at once, then ignores further actions for it until `interval` has passed.
  public func throttled(
    id: some Hashable & Sendable, for interval: Duration,
    on clock: @escaping @Sendable (Dependencies) -> any Clock<Duration>
  ) -> Middleware {
    amended { plan, dependencies in
      plan.id = [id]
      plan.cooldown = clock(dependencies).alarm(after: interval)
    }
  }

  /// The same middleware in a parent feature, with its dependencies derived from the parent's.
  public func lifted<Parent, ParentAction, ParentDependencies>(
    to scope: Scope<Parent, ParentAction, State, Action>,
    dependencies derive: @escaping @Sendable (ParentDependencies) -> Dependencies
  ) -> Middleware<Parent, ParentAction, ParentDependencies> {
    .init(plan: { state, action, dependencies in
      guard let focus = scope.focus(state, action),
        let child = plan(focus.state, focus.action, derive(dependencies))
      else { return nil }
      var lifted = Plan<ParentAction>(
        id: child.id.map { focus.place + $0 }, cooldown: child.cooldown)
      if let operation = child.operation {
        lifted.operation = { [embed = focus.embed] in await operation().map(embed) }
      }
      return lifted
    })
  }

  private func amended(_ change: @escaping @Sendable (inout Plan<Action>, Dependencies) -> Void)
    -> Middleware
  {
    Middleware(plan: { state, action, dependencies in
      guard var plan = plan(state, action, dependencies) else { return nil }
      change(&plan, dependencies)
      return plan
    })
  }
}

/// What a middleware asks of the store: cancel whatever runs under `id`, then start `operation`.
struct Plan<Action> {
  var id: [AnyHashable]?
  var operation: (@Sendable () async -> Action?)?
  var cooldown: (@Sendable () async -> Bool)?
}

extension Clock where Duration == Swift.Duration {
  /// Fixes a deadline now. The result waits for it, and is false if it was cancelled first.
  fileprivate func alarm(after delay: Duration) -> @Sendable () async -> Bool {
    let deadline = now.advanced(by: delay)
    return { (try? await sleep(until: deadline, tolerance: nil)) != nil }
  }
}
