extension Store {
  /// Groups the actions sent in `body` under one save.
  ///
  /// Observers and effects learn of the actions only after the save. If `body` or the save throws,
  /// none of them happened. A transaction inside another one can fail by itself, but is saved only
  /// with the outer one.
  public func transaction<Value>(
    _ body: @Sendable (isolated Store) throws -> Value
  ) throws -> Value {
    try withTransaction { try body(self) }
  }

  /// Runs `body` in a new transaction, which is a nested one if another is open.
  func withTransaction<Value>(_ body: () throws -> Value) throws -> Value {
    if openTransaction != nil {
      return try rollingBackOnError(body)
    }

    let value = try rollingBackOnError {
      openTransaction = Transaction()
      defer { stagingFailure = nil }
      let value = try body()
      try save()
      return value
    }
    if let committed = openTransaction.take(), committed.hasChanges {
      announce(committed)
    }
    return value
  }

  /// Applies an action as a part of the open transaction, or else in a transaction of its own.
  func applyInTransaction(_ action: Action, causedBy cause: Cause) throws {
    guard openTransaction != nil else {
      return try withTransaction { try applyInTransaction(action, causedBy: cause) }
    }

    try reduce(&state, action)
    do {
      try persistence?.stage(state, action)
    } catch {
      stagingFailure = error
      throw error
    }

    pendingPlans += plans(for: action)
    openTransaction?.noteAction(causedBy: cause)
  }

  private func rollingBackOnError<Value>(_ body: () throws -> Value) throws -> Value {
    let stateBefore = state
    let transactionBefore = openTransaction
    let plansBefore = pendingPlans
    do {
      let value = try body()
      if let stagingFailure { throw stagingFailure }
      return value
    } catch {
      state = stateBefore
      openTransaction = transactionBefore
      pendingPlans = plansBefore
      throw error
    }
  }

  private func save() throws {
    if let stagingFailure { throw stagingFailure }
    guard let openTransaction, openTransaction.hasChanges else { return }
    try persistence?.save(state)
  }

  /// Tells observers and effects of a transaction that has been saved.
  func announce(_ committed: Transaction) {
    let answeredRuns = committed.answeredEffects.compactMap(effects.remove)
    let plans = exchange(&pendingPlans, with: [])
    let cause = committed.cause ?? Cause()

    if committed.cancelsAllEffects {
      effects = Effects(feedbackCount: feature.feedbacks.count)
    }
    observers.publish(state)
    carryOut(plans, causedBy: cause)
    updateFeedback(causedBy: cause)

    for run in answeredRuns {
      run.leaveChain()
    }
  }
}
