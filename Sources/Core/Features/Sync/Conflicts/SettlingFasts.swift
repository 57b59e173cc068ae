// Conflicts over fasts: one that has no end, and two that overlap.
extension Transaction {
  mutating func settle(
    unfinished fast: Fast, keeping choice: SyncConflict.Choice, end: Moment?
  ) throws -> (any Row)? {
    switch (choice, end) {
    case (.other, let end?):
      return try finish(unfinished: fast, at: end).row
    case (.current, nil):
      cancelRun(state.ledgerEntry(.history, fast.id), discardsNote: true)
      return nil
    default:
      throw Refusal.invalid(
        """
        The fast that started \(wording.time(fast.startMoment)) has no end. \
        Give the time when it ended, or keep current to drop it.
        """)
    }
  }

  /// Adds a fast that was set aside to the history.
  @discardableResult
  mutating func finish(unfinished fast: Fast, at moment: Moment) throws -> Fast {
    let end = try pastTime(moment, called: "end")
    var record = fast
    record.number = 0
    record.end = end.instant
    record.endOffset = end.offset
    try record.validate()
    try state.refuseOverlap(of: record)
    return try insert(record)
  }

  mutating func settle(
    _ overlap: FastOverlap, keeping choice: SyncConflict.Choice, end: Moment?
  ) throws -> (any Row)? {
    switch (choice, end) {
    case (.current, nil), (.both, nil):
      acceptOverlaps { $0.id == overlap.id }
      return nil
    case (.earlier, nil):
      return try keep(run: overlap.earlier, dropping: overlap.later)
    case (.later, nil):
      return try keep(run: overlap.later, dropping: overlap.earlier)
    default:
      throw Refusal.invalid("An overlap is settled with earlier, later or both.")
    }
  }

  private mutating func keep(run kept: String, dropping dropped: String) throws -> (any Row)? {
    if let record = state.history[dropped] { remove(record) }
    if state.fast.run == dropped { try makeIdle(GoalTimer.fast) }

    // Another machine may be keeping the other one just now. This way, neither is lost.
    let entry = state.ledgerEntry(.history, kept)
    change(entry, as: .history) { writer in
      writer.claim(.edited)
      if entry.isRunning { writer.keepRunning(entry.value(of: SyncField.span)) }
    }
    return state.table(Fast.self).row(kept)
  }
}
