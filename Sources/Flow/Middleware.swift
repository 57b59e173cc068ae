/// An effect that an action sets off.
///
/// It sees the state after that action, and may answer with another action. It runs once, and is
/// lost if the program ends first. For work that must happen, use ``Feedback``.
public struct Middleware<State: Sendable, Action: Sendable, Dependencies: Sendable>: Sendable {
  /// Says what to do about an action, or returns `nil` if the action is of no interest.
  let plan: @Sendable (State, Action, Dependencies) -> Plan<Action>?

  /// Makes a middleware that runs `effect` for each action that `isWanted` accepts.
  public init(
    when isWanted: @escaping @Sendable (Action) -> Bool = { _ in true },
    effect: @escaping @Sendable (State, Action, Dependencies) async -> Action?
  ) {
    plan = { state, action, dependencies in
      guard isWanted(action) else { return nil }
      return Plan(operation: { await effect(state, action, dependencies) })
    }
  }

  private init(plan: @escaping @Sendable (State, Action, Dependencies) -> Plan<Action>?) {
    self.plan = plan
  }

  /// A middleware that cancels the running effect with this `id`, for each action that `isWanted`
  /// accepts.
  public static func cancel(
    id: some Hashable & Sendable, when isWanted: @escaping @Sendable (Action) -> Bool
  ) -> Middleware {
    Middleware(plan: { _, action, _ in
      guard isWanted(action) else { return nil }
      return Plan(id: [id])
    })
  }

  /// Gives the effect an `id`.
  ///
  /// Starting the effect again cancels the earlier run, and so does ``cancel(id:when:)``.
  public func cancellable(id: some Hashable & Sendable) -> Middleware {
    changingPlans { plan, _ in plan.id = [id] }
  }

  /// Runs the effect only once `delay` has passed with no further action for it.
  ///
  /// `clock` picks the clock out of the dependencies, so that a test can supply its own.
  public func debounced(
    id: some Hashable & Sendable, for delay: Duration,
    on clock: @escaping @Sendable (Dependencies) -> any Clock<Duration>
  ) -> Middleware {
    changingPlans { plan, dependencies in
      let alarm = Alarm(after: delay, on: clock(dependencies))
      let operation = plan.operation
      // The id makes each new run cancel the one that is still waiting.
      plan.id = [id]
      plan.operation = {
        guard await alarm.wait() else { return nil }
        return await operation?()
      }
    }
  }

  /// Runs the effect at once, then ignores further actions for it until `interval` has passed.
  ///
  /// `clock` picks the clock out of the dependencies, so that a test can supply its own.
  public func throttled(
    id: some Hashable & Sendable, for interval: Duration,
    on clock: @escaping @Sendable (Dependencies) -> any Clock<Duration>
  ) -> Middleware {
    changingPlans { plan, dependencies in
      plan.id = [id]
      plan.cooldown = Alarm(after: interval, on: clock(dependencies))
    }
  }

  /// The same middleware in a parent feature, with its dependencies derived from the parent's.
  ///
  /// Each child has ids of its own, so siblings do not cancel each other's effects.
  public func lifted<Parent, ParentAction, ParentDependencies>(
    to scope: Scope<Parent, ParentAction, State, Action>,
    dependencies derive: @escaping @Sendable (ParentDependencies) -> Dependencies
  ) -> Middleware<Parent, ParentAction, ParentDependencies> {
    Middleware<Parent, ParentAction, ParentDependencies>(plan: { state, action, dependencies in
      guard let child = scope.focus(state, action) else { return nil }
      guard let childPlan = plan(child.state, child.action, derive(dependencies)) else {
        return nil
      }

      var parentPlan = Plan<ParentAction>(cooldown: childPlan.cooldown)
      if let id = childPlan.id {
        parentPlan.id = child.place + id
      }
      if let operation = childPlan.operation {
        let embed = child.embed
        parentPlan.operation = { await operation().map(embed) }
      }
      return parentPlan
    })
  }

  /// The same middleware, with `change` applied to each plan that it makes.
  private func changingPlans(
    _ change: @escaping @Sendable (inout Plan<Action>, Dependencies) -> Void
  ) -> Middleware {
    Middleware(plan: { state, action, dependencies in
      guard var plan = plan(state, action, dependencies) else { return nil }
      change(&plan, dependencies)
      return plan
    })
  }
}
