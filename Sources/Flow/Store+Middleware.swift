extension Store {
  /// Asks each middleware what it wants done about an action that has just been applied.
  func plans(for action: Action) -> [Plan<Action>] {
    var plans: [Plan<Action>] = []
    for middleware in feature.middlewares {
      if let plan = middleware.plan(state, action, dependencies) {
        plans.append(plan)
      }
    }
    return plans
  }

  /// Cancels and starts effects as the plans say, in order.
  func carryOut(_ plans: [Plan<Action>], causedBy cause: Cause) {
    for plan in plans where !isThrottled(plan) {
      if let id = plan.id {
        effects.cancel(id: id)
      }
      if let id = plan.id, let cooldown = plan.cooldown {
        startCooldown(cooldown, for: id)
      }
      if let operation = plan.operation {
        startEffect(for: .middleware(id: plan.id), causedBy: cause, operation: operation)
      }
    }
  }

  /// Whether a plan is to be ignored, because the interval of an earlier one has not passed.
  func isThrottled(_ plan: Plan<Action>) -> Bool {
    guard let id = plan.id, plan.cooldown != nil else { return false }
    return effects.cooldowns[id] != nil
  }

  private func startCooldown(_ cooldown: Alarm, for id: EffectID) {
    // An id is not sendable, so the task knows its cooldown by a ticket.
    let ticket = Ticket()
    let task = Task(executorPreference: executor) { [weak self] in
      guard await cooldown.wait() else { return }
      await self?.endCooldown(ticket)
    }
    effects.cooldowns[id] = (ticket: ticket, task: task)
  }

  private func endCooldown(_ ticket: Ticket) {
    effects.cooldowns = effects.cooldowns.filter { _, cooldown in cooldown.ticket != ticket }
  }
}
