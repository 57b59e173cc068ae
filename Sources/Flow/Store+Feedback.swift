extension Store {
  private typealias Demand = Feedback<State, Action, Dependencies>.Demand

  /// Starts the effects that the first state calls for.
  func startFirstFeedback() {
    // If an action got here first, going again would restart a refused effect with nothing changed.
    guard !hasUpdatedFeedback else { return }
    updateFeedback(causedBy: Cause())
  }

  /// Brings the feedback effects into line with the keys that the state now has.
  func updateFeedback(causedBy cause: Cause) {
    hasUpdatedFeedback = true
    for loop in feature.feedbacks.indices {
      updateFeedback(loop: loop, causedBy: cause)
    }
  }

  /// Starts an effect for each new key of one loop, and cancels the effect of each vanished key.
  private func updateFeedback(loop: Int, causedBy cause: Cause) {
    let feedback = feature.feedbacks[loop]
    let oldKeys = effects.feedbackKeys[loop]
    if oldKeys.isEmpty, feedback.isIdle(state) { return }

    var newKeys: [AnyHashable: Ticket] = [:]
    for demand in feedback.demands(state) where newKeys[demand.key] == nil {
      newKeys[demand.key] = oldKeys[demand.key] ?? startRound(demand, loop: loop, after: cause)
    }
    for (key, ticket) in oldKeys where newKeys[key] == nil {
      effects.cancel(ticket)
    }
    effects.feedbackKeys[loop] = newKeys
  }

  /// Starts the effect for a new key, unless the chain has reached the feature's limit.
  private func startRound(_ demand: Demand, loop: Int, after cause: Cause) -> Ticket {
    guard cause.round < feature.roundLimit else {
      report(.chainStopped(rounds: cause.round))
      // A ticket with no effect behind it keeps the chain stopped for as long as the key stays.
      return Ticket()
    }

    let nextRound = Cause(chain: cause.chain, round: cause.round + 1)
    let operation = demand.operation
    let origin = Effects.Origin.feedback(loop: loop, key: demand.key)
    return startEffect(for: origin, causedBy: nextRound, isWanted: demand.isIn) {
      [dependencies] in await operation(dependencies)
    }
  }
}
