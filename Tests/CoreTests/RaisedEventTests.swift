import Testing

@testable import Core
@testable import Engine

/// An event that a transaction has dropped must not steer its features.
struct RaisedEventTests {
  private var transaction: Transaction

  init() throws {
    transaction = Transaction(State(), at: try Bench().stamp)
  }

  @Test mutating func anActionThatWroteNothingLeavesOnlyEarlierEvents() throws {
    transaction.raise(.import)
    try transaction.run(isUndoable: true) { transaction in
      transaction.raise(.wipe)
      transaction.raise(.import)
    }

    #expect(transaction.hasRaised(.import))
    #expect(!transaction.hasRaised(.wipe))
  }

  @Test mutating func aRollbackLeavesNoEvent() {
    transaction.raise(.import)
    transaction.rollBack()

    #expect(!transaction.hasRaised(.import))
  }

  @Test mutating func aChangeWithoutEditsLeavesNoEvent() {
    transaction.raise(.import)
    transaction.dropEventsIfNothingChanged()

    #expect(!transaction.hasRaised(.import))
  }
}
