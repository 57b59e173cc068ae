// A store made with `holdingAnswers: true` queues the actions that its effects answer with. Its
// owner takes them and sends them, and so every change passes through the owner's own commit path:
//
//     while let answer = store.takeAnswer() {
//       do {
//         _ = try store.transaction { store in try store.send(answer) }
//       } catch {
//         store.refused(answer)
//       }
//     }
//
// An effect counts as running until its answer has been committed or refused.
extension Store {
  /// An action that an effect answered with, and that has not been applied yet.
  package struct Answer: Sendable {
    package let action: Action
    let ticket: Ticket
    let cause: Cause
  }

  /// Whether `takeAnswer` would return an answer.
  package var hasAnswers: Bool {
    heldAnswers.contains { isWanted($0) }
  }

  /// Removes and returns the oldest answer whose effect has not been cancelled.
  ///
  /// The caller must either commit it with `send`, or pass it to `refused`.
  package func takeAnswer() -> Answer? {
    // Most calls find none. Searching all the same takes over 1% of a durable action's work.
    guard !heldAnswers.isEmpty else { return nil }
    dropCancelledAnswers()
    guard let index = heldAnswers.firstIndex(where: { isWanted($0) }) else { return nil }
    return heldAnswers.remove(at: index)
  }

  /// Applies a taken answer as the next round of its feedback chain.
  ///
  /// If this throws, or the transaction around it fails, the answer may be sent again.
  ///
  /// - Returns: `false` if the effect was cancelled after the answer was taken. The answer is then
  ///   dropped, and nothing is applied.
  @discardableResult
  package func send(_ answer: Answer) throws -> Bool {
    guard isWanted(answer) else {
      refused(answer)
      return false
    }
    guard openTransaction != nil else {
      return try withTransaction { try send(answer) }
    }

    try applyInTransaction(answer.action, causedBy: answer.cause)
    openTransaction?.answeredEffects.append(answer.ticket)
    return true
  }

  /// Gives up on a taken answer that could not be committed, and reports no problem.
  ///
  /// If it came from a feedback effect whose key stays, that effect starts again after the next
  /// committed action.
  package func refused(_ answer: Answer) {
    guard let run = effects.remove(answer.ticket) else { return }
    effects.allowRestart(of: run)
    run.leaveChain()
  }

  func hold(_ answer: Answer) {
    heldAnswers.append(answer)
    dropCancelledAnswers()
  }

  private func dropCancelledAnswers() {
    heldAnswers.removeAll { answer in effects.running[answer.ticket] == nil }
  }

  /// Whether the answer's effect is running, and would still be if the open transaction committed.
  private func isWanted(_ answer: Answer) -> Bool {
    guard let run = effects.running[answer.ticket] else { return false }
    guard let openTransaction, openTransaction.hasChanges else { return true }
    if openTransaction.cancelsAllEffects { return false }

    switch run.origin {
    case .middleware(id: nil):
      return true
    case .middleware(let id?):
      return !pendingPlans.contains { plan in plan.id == id && !isThrottled(plan) }
    case .feedback(let loop, let key):
      return feature.feedbacks[loop].demands(state).contains { demand in demand.key == key }
    }
  }
}
