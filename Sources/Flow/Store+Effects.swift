extension Store {
  /// How many effects have started and not ended.
  package var runningEffectCount: Int { effects.running.count }

  func plans(for action: Action) -> [Plan<Action>] {
    var plans: [Plan<Action>] = []
    for middleware in feature.middlewares {
      if let plan = middleware.plan(state, action, dependencies) { plans.append(plan) }
    }
    return plans
  }

  func start(_ plans: [Plan<Action>], _ cause: Cause) {
    for plan in plans {
      if let id = plan.id {
        if let cooldown = plan.cooldown {
          guard effects.cooling[id] == nil else { continue }
          startCooldown(id, cooldown)
        }
        effects.cancel(effects.named.removeValue(forKey: id))
      }
      if let operation = plan.operation { start(operation, id: plan.id, cause) }
    }
  }

  /// Brings the running feedback effects into line with the keys that the state now has.
  func followState(_ cause: Cause) {
    for (index, feedback) in feature.feedbacks.enumerated() {
      guard effects.demanded[index]?.isEmpty == false || !feedback.isIdle(state) else { continue }
      let demands = feedback.demands(state)
      var stale = effects.demanded[index] ?? [:]
      if demands.count == stale.count, demands.allSatisfy({ stale[$0.key] != nil }) { continue }
      var current: [AnyHashable: Effects.Ticket] = [:]
      for (key, operation) in demands where current[key] == nil {
        current[key] = stale.removeValue(forKey: key) ?? startRound(operation, after: cause)
      }
      for ticket in stale.values { effects.cancel(ticket) }
      effects.demanded[index] = current
    }
  }

  private func startRound(
    _ operation: @escaping @Sendable (Dependencies) async -> Action?, after cause: Cause
  ) -> Effects.Ticket {
    guard cause.round < feature.roundLimit else {
      report(.chainStopped(rounds: cause.round))
      return Effects.Ticket()
    }
    let next = Cause(chain: cause.chain, round: cause.round + 1)
    return start({ [dependencies] in await operation(dependencies) }, id: nil, next)
  }

  @discardableResult
  private func start(
    _ operation: @escaping @Sendable () async -> Action?, id: [AnyHashable]?, _ cause: Cause
  ) -> Effects.Ticket {
    let ticket = Effects.Ticket()
    // An effect holds the store weakly, so that dropping the store cancels it.
    let task = Task(executorPreference: executor) { [weak self] in
      let answer = await operation()
      await self?.finish(ticket, answer, cause)
    }
    effects.running[ticket] = Effects.Running(task: task, id: id, chain: cause.chain)
    if let id { effects.named[id] = ticket }
    cause.chain?.add(task)
    return ticket
  }

  private func finish(_ ticket: Effects.Ticket, _ answer: Action?, _ cause: Cause) {
    guard let effect = effects.running.removeValue(forKey: ticket) else { return }
    if let id = effect.id { effects.named[id] = nil }
    defer { cause.chain?.remove(effect.task) }
    guard let answer, !Task.isCancelled else { return }
    do {
      try apply(answer, cause)
      onAnswer?(answer, state)
    } catch {
      report(.refused(answer, error))
    }
  }

  private func startCooldown(_ id: [AnyHashable], _ cooldown: @escaping @Sendable () async -> Bool)
  {
    let ticket = Effects.Ticket()
    let task = Task(executorPreference: executor) { [weak self] in
      if await cooldown() { await self?.endCooldown(ticket) }
    }
    effects.cooling[id] = (ticket, task)
  }

  private func endCooldown(_ ticket: Effects.Ticket) {
    effects.cooling = effects.cooling.filter { $0.value.ticket != ticket }
  }
}
