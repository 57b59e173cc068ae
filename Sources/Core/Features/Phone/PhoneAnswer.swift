/// How a ``PhoneJob`` ended.
package struct PhoneAnswer: DaemonAction {
  package enum Result: Sendable {
    /// The server will do.
    case probed(tapsNeedLogin: Bool)
    /// Without a step, there was nothing left to do.
    case took(PhoneStep?)
    case published(Publication, Publication.Outcome)
    case couldNotSend(PhoneProblem)
    case saw(Sighting)
    case couldNotLook(PhoneProblem)
  }

  /// After this many looks that did not find what was sent, sending it again is put off.
  private static let surpriseLimit: Int = 3

  let pairing: String
  /// The one that the pairing was at when the job began.
  let stage: Pairing.Stage
  let result: Result

  package var command: Command {
    switch result {
    case .probed, .took, .published: Command("phone.sent")
    case .saw: Command("phone.looked")
    case .couldNotSend, .couldNotLook: Command("phone.failed")
    }
  }

  package func reduce(in transaction: inout Transaction) {
    guard var pairing = transaction.state.pairings[pairing] else { return }
    transaction.noteDeliveredAlert(of: pairing)
    pairing.isSending = false
    pairing.jobNumber += 1

    switch result {
    case .probed(let tapsNeedLogin):
      let tokenDigest = transaction.preferences.phone.tokenDigest
      pairing.login = Pairing.Login(tokenDigest: tokenDigest, tapsNeedLogin: tapsNeedLogin)
      if pairing.stage == .trial { transaction.activate(&pairing) }

    case .took(.forget):
      return transaction.remove(pairing)

    case .took(.withdrawTaps) where pairing.stage != stage:
      // It has been retired meanwhile, so there is more to withdraw than that step knew.
      break

    case .took(let step):
      Self.note(step, in: &pairing)

    case .published(let publication, let outcome):
      pairing.note(outcome, of: publication, at: transaction.now)

    case .couldNotSend(let problem):
      Self.putOffSteps(of: &pairing, for: problem, at: transaction.now)

    case .saw(let sighting):
      if pairing.device == nil {
        transaction.takeTaps(from: sighting, for: &pairing)
      } else {
        transaction.takeOutboxes(from: sighting, for: &pairing)
      }
      transaction.dropOldLateActions()
      transaction.releaseFastAlerts(afterLookOf: pairing)
      Self.note(sighting, in: &pairing, at: transaction.now)

    case .couldNotLook(let problem):
      pairing.lookProblem = problem
      pairing.pausedUntil = transaction.now
      pairing.urgency = .routine
    }
    transaction.put(pairing)
  }

  private static func note(_ step: PhoneStep?, in pairing: inout Pairing) {
    switch step {
    case .post(let message):
      pairing.held.removeAll { $0.slot == message.slot }
      pairing.held.append(message.held)
    case .withdraw(let slot):
      pairing.held.removeAll { $0.slot == slot }
    case .withdrawTaps:
      pairing.mustWithdrawTaps = false
      return
    case .probe, .publish, .forget, nil:
      return
    }
    pairing.isWaitingMessageOvertaken = step?.reachesPhoneAtOnce ?? false
    pairing.isUnverified = true
    pairing.stepProblem = nil
    pairing.failures = 0
  }

  private static func note(_ sighting: Sighting, in pairing: inout Pairing, at now: Instant) {
    // A page that acts also sets and withdraws alerts.
    let isSurprise = sighting.surprises(pairing, at: now) && sighting.outboxes.isEmpty
    // The look right after a step proves little, since another daemon may undo that a minute later.
    let wasInOrder = pairing.pausedUntil == nil && !pairing.isUnverified
    pairing.held = sighting.messages(of: pairing, at: now)
    if sighting.lacksHead(of: pairing) { pairing.device?.noteLostHead(at: now) }
    pairing.checked = now
    pairing.isUnverified = false
    pairing.replacesMissingCard = false
    pairing.lookProblem = nil
    if let pausedUntil = pairing.pausedUntil, pausedUntil <= now { pairing.pausedUntil = nil }

    if isSurprise {
      pairing.surprises += 1
      // Sending it again without end would use up the quota.
      if pairing.surprises > surpriseLimit {
        putOffSteps(of: &pairing, for: .keepsChanging(on: pairing.server), at: now)
      }
    } else if wasInOrder {
      pairing.surprises = 0
    }
    let mayHaveMoreTaps = sighting.taps.count >= Sighting.tapLimit
    if mayHaveMoreTaps, pairing.stage == .active { pairing.lookAgain(.prompt) }
  }

  /// A request whose reply was lost may have worked, so a look comes before the next step.
  private static func putOffSteps(
    of pairing: inout Pairing, for problem: PhoneProblem, at now: Instant
  ) {
    if pairing.stage == .trial { pairing.stage = .refused }
    pairing.stepProblem = problem
    pairing.failures += 1
    pairing.urgency = .routine
    pairing.pausedUntil = now + problem.kind.pause(afterFailures: pairing.failures)
  }
}

extension Transaction {
  fileprivate mutating func activate(_ trial: inout Pairing) {
    if trial.device == nil { retireActivePairing() }
    trial.stage = .active
    trial.checked = now
    // A goal that passed before the phone was paired is no news to it.
    if let goalAt = state.fast.goalAt, goalAt <= now { keepReceipt(for: .phoneAlert(at: goalAt)) }
  }

  fileprivate mutating func takeTaps(from sighting: Sighting, for pairing: inout Pairing) {
    if let gap = pairing.openGap(at: now) {
      pairing.gap = gap
      let body = "\(gap.sentence(wording))\n\(TapGap.cure)"
      post(Notice(summary: "A tap on the phone may be missing", body: body, hints: TapGap.hints))
    }
    // A tap that was made just before unpairing still counts.
    let lastMoment = pairing.retired ?? Instant(seconds: .max)
    receive(sighting.taps.filter { $0.at <= lastMoment })
  }

  /// Any phone may have finished the fast, so the alerts wait for the last of them to be heard.
  fileprivate mutating func releaseFastAlerts(afterLookOf pairing: Pairing) {
    let awaitsAnother = state.pairings.contains { other in
      other.key != pairing.key && other.stage == .active && other.mustLookAtOnce
    }
    if !awaitsAnother { releaseFastAlerts(heldFor: .phone) }
  }
}
