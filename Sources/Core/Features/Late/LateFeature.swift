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
    transaction.noteWipeForLateActions()
    transaction.eraseLateActions { _ in true }
    forgetPastRuns(in: &transaction)
  }

  /// One that has yet to apply is no part of the past.
  static func didPurge(in transaction: inout Transaction) {
    transaction.eraseLateActions { [state = transaction.state] action in
      action.fate != .waiting && !state.mayYetApply(action)
    }
    forgetPastRuns(in: &transaction)
  }

  static func describePurge(in state: State, to report: inout PurgeReport) {
    let open = state.lateActions.count(where: state.mayYetApply)
    guard open > 0 else { return }
    report.left.append("\(open.counted("tap")) that may yet apply.")
    report.hints.append(.query("phone", "lists the taps"))
  }

  /// These notes have times, such as the starts of fasts that were discarded.
  private static func forgetPastRuns(in transaction: inout Transaction) {
    transaction.removeAll(RunDecision.self)
    transaction.removeAll(FormerGoal.self)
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
