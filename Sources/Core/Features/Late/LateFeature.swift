/// Actions that are heard of after their time, before or after another machine's news of it.
///
/// The result is what it would have been in the order of their own times. ``Verdict`` says what
/// that is, `LateRules.swift` carries it out, and `Replaying.swift` follows merges.
enum LateFeature: StoreFeature {
  static let kinds: [any Record.Type] = [LateAction.self, RunDecision.self, FormerGoal.self]
  static var actions: [Definition] { [] }
  static let phrases: KeyValuePairs<String, String> = [:]

  static func didRevert(_ reversion: inout Reversion, in transaction: inout Transaction) {
    transaction.followLateActions(through: reversion)
  }

  static func respond(in transaction: inout Transaction) {
    let touchesFasts =
      transaction.edits.contains { $0.type == Fast.self } || transaction.fastChange != nil
    guard touchesFasts || transaction.isMerge else { return }
    if transaction.isMerge || transaction.eventTime != nil {
      judgeAgain(in: &transaction)
    } else {
      followUser(in: &transaction)
    }
  }

  static func didWipe(in transaction: inout Transaction) {
    transaction.eraseLateActions()
    didPurge(in: &transaction)
  }

  /// These notes are of the past, such as the starts of fasts that were discarded.
  static func didPurge(in transaction: inout Transaction) {
    for decision in transaction.state.runDecisions {
      transaction.remove(decision)
    }
    for goal in transaction.state.records(FormerGoal.self) {
      transaction.remove(goal)
    }
  }

  private static func judgeAgain(in transaction: inout Transaction) {
    if transaction.isMerge { transaction.replayMisappliedActions() }
    for var action in transaction.openActionsThatApply {
      action.fate = .waiting
      transaction.put(action)
    }
  }

  private static func followUser(in transaction: inout Transaction) {
    // Without a phone no action can be on its way. And a hook's answer to one is no decision
    // against those that are queued behind it.
    guard transaction.state.hasPhoneServer, transaction.state.nextLateAction == nil else { return }
    transaction.noteRunDecisions()
    transaction.noteFormerGoal()
    // The user has been told that these did not apply, and has acted on that.
    for var action in transaction.openActionsThatApply {
      action.isOpen = false
      transaction.put(action)
    }
  }
}
