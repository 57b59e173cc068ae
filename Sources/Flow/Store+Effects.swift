extension Store {
  /// How many effects have started and not ended. An effect whose answer is held has not ended.
  package var runningEffectCount: Int { effects.running.count }

  /// Runs `operation` in a task of its own, and deals with its answer.
  @discardableResult
  func startEffect(
    for origin: Effects.Origin, causedBy cause: Cause,
    isWanted: @escaping @Sendable (State) -> Bool = { _ in true },
    operation: @escaping @Sendable () async -> Action?
  ) -> Ticket {
    let ticket = Ticket()
    // An effect holds the store weakly, so that dropping the store cancels it.
    let task = Task(executorPreference: executor) { [weak self] in
      let action = await operation()
      await self?.effectReturned(action, ticket: ticket, cause: cause, isWanted: isWanted)
    }
    effects.add(Effects.Run(task: task, origin: origin, chain: cause.chain), as: ticket)
    return ticket
  }

  /// Runs on the effect's own task, so `Task.isCancelled` tells whether the effect was cancelled.
  private func effectReturned(
    _ action: Action?, ticket: Ticket, cause: Cause, isWanted: @escaping @Sendable (State) -> Bool
  ) {
    if holdsAnswers, let action, !Task.isCancelled {
      heldAnswers.append(Answer(action: action, ticket: ticket, cause: cause, isWanted: isWanted))
      return
    }

    guard let run = effects.remove(ticket) else { return }
    defer { run.leaveChain() }

    if Task.isCancelled {
      effects.allowRestart(of: run)
      return
    }
    guard let action else { return }
    do {
      try apply(action, causedBy: cause)
      onAnswer?(action, state)
    } catch {
      effects.allowRestart(of: run)
      report(.refused(action, error))
    }
  }
}
