/// What a store has put off until its open transaction commits.
///
/// It is a value, so a nested transaction that fails is undone by putting back an earlier copy.
struct Transaction {
  /// Whether there is anything to save and to tell observers of.
  private(set) var hasChanges: Bool = false
  /// Whether the effects that ran before this transaction are to be cancelled.
  private(set) var cancelsAllEffects: Bool = false
  /// The effects whose held answers were sent. They end with the commit.
  var answeredEffects: [Ticket] = []
  /// The cause that the transaction's effects will inherit.
  private(set) var cause: Cause?

  /// Notes that an action was applied.
  mutating func noteAction(causedBy newCause: Cause) {
    hasChanges = true
    // The furthest round counts, so that a transaction cannot hide a runaway feedback chain.
    if let cause, cause.round >= newCause.round { return }
    cause = newCause
  }

  /// Notes that the store was reset, after which no earlier action is the cause of anything.
  mutating func noteReset() {
    hasChanges = true
    cancelsAllEffects = true
    cause = nil
  }
}
