// What pairings do next, which is decided in the same change as whatever calls for it.
extension Transaction {
  /// Gives each pairing its next job, and shows clients how they stand.
  mutating func advancePairings() {
    let hasFastChanged = fastChange != nil
    for var pairing in state.pairings where pairing.stage != .refused {
      noteDeliveredAlert(of: pairing)
      if pairing.stage == .active {
        // A new change does not wait out the pause after an old failure. And the page sets the
        // app's alert too, so its outbox is read before that is touched.
        let needsLook = pairing.problem != nil || pairing.device != nil
        if hasFastChanged, needsLook { pairing.lookAgain(.prompt) }
        noteChangeToView(of: &pairing)
      }
      advance(&pairing)
      put(pairing)
    }
    put(Phone(in: state))
    put(AppStatus(in: state))
  }

  private func advance(_ pairing: inout Pairing) {
    guard !pairing.isSending else { return }
    let mustLookFirst = pairing.pausedUntil != nil && !pairing.isGivenUp(at: now)
    // The phone is told only how a weekend's taps have ended, and of no state in between.
    guard !mustLookFirst, !state.hasQueuedActions else { return }

    let step = PhonePlan(pairing: pairing, state: state, stamp: stamp).nextStep
    let isAtEnd = step == nil || step == .forget
    if isAtEnd, pairing.urgency != .routine, pairing.isUnverified, pairing.pausedUntil == nil {
      // Replacing a message is not atomic on the server, so only a look shows that all is well.
      pairing.lookAgain(pairing.urgency)
    } else if let step {
      // The step may work although its reply is lost.
      if step.reachesPhoneAtOnce { pairing.isWaitingMessageOvertaken = true }
      pairing.isSending = true
      pairing.jobNumber += 1
    } else {
      // The job that listens has the pairing as it was, and would go on in the same haste.
      if pairing.urgency != .routine { pairing.jobNumber += 1 }
      pairing.urgency = .routine
      pairing.stepProblem = nil
      pairing.failures = 0
    }
  }

  /// Remembers an alert whose time has come, so that it is not sent again after an undo.
  mutating func noteDeliveredAlert(of pairing: Pairing) {
    guard let dueAt = pairing.message(in: .alert)?.dueAt, dueAt <= now else { return }
    keepReceipt(for: .phoneAlert(at: dueAt))
  }

  mutating func retireActivePairing() {
    if let active = state.pairing(.active) { retire(active) }
  }

  mutating func retire(_ old: Pairing) {
    var pairing = old
    pairing.stage = .retired
    pairing.retired = now
    pairing.mustWithdrawTaps = true
    pairing.lookAgain(.prompt)
    put(pairing)
  }

  /// Has the server probed anew, after which every message is replaced by one without the token.
  mutating func takeTokenOutOfButtons(of pairing: inout Pairing) {
    pairing.login = nil
    var notice = Notice(
      summary: "Replace the phone's token",
      body:
        "The phone's buttons have carried it, so whoever could read the card has it. They no longer do.",
      hints: [.query("phone", "says what the server needs instead")])
    notice.stays = true
    post(notice)
  }

  mutating func havePairingsLookAgain() {
    for var pairing in state.pairings where pairing.isInUse {
      pairing.device?.noteChange(dueAt: now)
      pairing.lookAgain(.prompt)
      put(pairing)
    }
  }

  /// The network is about to go, so steps that are under way go on, and the look follows them.
  mutating func hurryPairings() {
    for var pairing in state.pairings where pairing.isInUse {
      pairing.device?.stopGathering(at: now)
      if !pairing.isSending {
        pairing.lookAgain(.prompt)
      } else if pairing.urgency == .routine {
        pairing.urgency = .prompt
      }
      put(pairing)
    }
  }

  /// After a launch or a resume there may be taps, which make the fast's overdue alerts untrue.
  mutating func catchUpWithPhone() {
    havePairingsLookAgain()
    let isPaired = state.pairings.contains { pairing in pairing.stage == .active }
    if isPaired { holdFastAlerts(for: .phone) }
  }
}
