// A store made with `holdingAnswers: true` is changed by its owner alone, through drafts. It queues
// the actions that its effects answer with, so those pass through the owner's commit path too:
//
//     var draft = store.draft()
//     for answer in store.takeAnswers() {
//       try draft.send(answer)
//     }
//     try save(draft.state)
//     store.commit(draft)
//
// An effect counts as running until a draft that has its answer is committed.
extension Store {
  /// An action that an effect answered with, and that has not been applied yet.
  package struct Answer: Sendable {
    package let action: Action
    let ticket: Ticket
    let cause: Cause
    /// Whether a state still calls for the effect.
    let isWanted: @Sendable (State) -> Bool
  }

  /// A transaction as a value, which can be worked on from any thread.
  ///
  /// The store keeps its state meanwhile. Dropping a draft leaves everything as it was, and its
  /// answers can be sent again.
  package struct Draft: Sendable {
    package var state: State

    fileprivate let reduce: @Sendable (inout State, Action) throws -> Void
    fileprivate let runningEffects: [Ticket]
    fileprivate var transaction = Transaction()
    /// The effects that start again if the state has their keys: their answers were refused, or took
    /// the key away, and a later action may bring that back.
    fileprivate var effectsToForget: [Ticket] = []

    package mutating func send(_ action: Action) throws {
      try reduce(&state, action)
      transaction.noteAction(causedBy: Cause())
    }

    /// Applies an answer as the next round of its feedback chain.
    ///
    /// If the reducer refuses it and its key stays, its effect starts again after the next action.
    ///
    /// - Returns: `false` if its effect is no longer called for. The answer is then dropped.
    package mutating func send(_ answer: Answer) throws -> Bool {
      effectsToForget.append(answer.ticket)
      guard runningEffects.contains(answer.ticket), answer.isWanted(state) else { return false }
      try reduce(&state, answer.action)
      if answer.isWanted(state) { effectsToForget.removeLast() }
      transaction.noteAction(causedBy: answer.cause)
      transaction.answeredEffects.append(answer.ticket)
      return true
    }
  }

  /// Begins a draft. No other may be committed before it, and it sets off no middleware.
  package func draft() -> Draft {
    Draft(state: state, reduce: reduce, runningEffects: Array(effects.running.keys))
  }

  /// Takes on a draft's state, and starts the effects that it calls for.
  package func commit(_ draft: Draft) {
    for run in draft.effectsToForget.compactMap(effects.remove) {
      effects.allowRestart(of: run)
      run.leaveChain()
    }
    guard draft.transaction.hasChanges else { return }
    state = draft.state
    announce(draft.transaction)
  }

  /// Removes and returns the answers whose effects have not been cancelled, the oldest first.
  package func takeAnswers() -> [Answer] {
    exchange(&heldAnswers, with: []).filter { answer in effects.running[answer.ticket] != nil }
  }
}
