/// What the daemon is to do for one pairing: take a step, or listen until there is news.
///
/// Only the pairing and its job number identify it, so other changes do not start it anew.
package struct PhoneJob: Hashable, Sendable {
  /// The seconds between two polls.
  static let pollInterval: Int = Length.minute

  /// The same for the app, whose changes are to show at the desk within half a minute.
  private static let appPollInterval = 20
  /// With more phones, each is polled less often: a server takes one request in five seconds.
  private static let secondsPerPhone = 8
  /// A poll that finds nothing new is stored only this often, which spares the disk.
  private static let quietLimit: Int = Length.hour
  /// A look comes this long after the steps for a change, to see that they have worked.
  private static let verificationDelay: Int = 5
  /// A busy server stores messages in batches, and shows them only then.
  private static let storageDelay: Int = 1

  package let pairing: Pairing
  /// The state when the job began.
  let state: State

  package var isSending: Bool { pairing.isSending }

  package static func == (left: PhoneJob, right: PhoneJob) -> Bool {
    left.pairing.key == right.pairing.key && left.pairing.jobNumber == right.pairing.jobNumber
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(pairing.jobNumber)
  }

  package func answer(_ result: PhoneAnswer.Result) -> PhoneAnswer {
    PhoneAnswer(pairing: pairing.key, stage: pairing.stage, result: result)
  }

  // MARK: Sending

  /// The step to take. Time may have made it needless since the job was given.
  package func step(at stamp: Stamp) -> PhoneStep? {
    PhonePlan(pairing: pairing, state: state, stamp: stamp).nextStep
  }

  /// Whether a tap may be taken off the server: it has been fetched, or came after the unpairing.
  package func isDone(withTap id: String) -> Bool {
    pairing.stage == .retired || knows(tap: id)
  }

  // MARK: Listening

  package func knows(tap id: String) -> Bool {
    state.lateActions[id] != nil
  }

  /// The seconds to wait before a look, after this job has made `count` that brought no news.
  package func pause(afterLooks count: Int, at now: Instant) -> Int {
    if pairing.urgency != .routine { return pairing.isUnverified ? Self.storageDelay : 0 }
    if let problem = pairing.lookProblem {
      return problem.kind.pause(afterFailures: count + 1)
    }
    let appInterval = max(Self.appPollInterval, state.devices.count * Self.secondsPerPhone)
    let interval = pairing.device == nil ? Self.pollInterval : appInterval
    let usual = pairing.isUnverified ? Self.verificationDelay : interval
    return (reportTime - now).clamped(to: 1...usual)
  }

  /// Whether the store has to hear of a look. If not, the job goes on listening.
  package func isNews(_ result: PhoneAnswer.Result, at now: Instant) -> Bool {
    if pairing.urgency != .routine || pairing.isGivenUp(at: now) { return true }
    switch result {
    case .saw(let sighting):
      let bringsNothing = sighting.taps.isEmpty && sighting.outboxes.isEmpty
      let isExpected = bringsNothing && !sighting.surprises(pairing, at: now)
      let wasInDoubt = pairing.lookProblem != nil || pairing.isUnverified
      return !isExpected || wasInDoubt || now >= reportTime
    case .couldNotLook(let problem):
      return problem.kind != pairing.lookProblem?.kind
    case .probed, .took, .published, .couldNotSend:
      return true
    }
  }

  /// When time alone may call for a step.
  private var reportTime: Instant {
    let checked = pairing.checked ?? Instant(seconds: 0)
    let moments = pairing.held.map(\.dueAt) + [state.alertInRangeAt]
    var times = (moments.compactMap(\.self) + pairing.lastChancesToWithdrawRings).filter { time in
      time > checked
    }
    // No step is taken during a pause, so until its end a view that is due calls for none.
    let dueTime = pairing.pausedUntil ?? (pairing.stage == .active ? pairing.device?.viewDue : nil)
    if let dueTime { times.append(dueTime) }
    return times.reduce(checked + Self.quietLimit, min)
  }
}

extension PhoneProblem.Kind {
  /// The seconds until the next try, which double from two for a problem that may pass soon.
  func pause(afterFailures count: Int) -> Int {
    guard mayPassSoon else { return Limit.loginPause }
    return 2.doubled(times: count - 1, upTo: PhoneJob.pollInterval)
  }
}

extension State {
  /// There is none until a phone is set up, so until then the daemon has nothing to wake for.
  package var phoneJobs: [PhoneJob] {
    guard !pairings.isEmpty else { return [] }
    // Looking again would be too soon while taps are being applied.
    let hasTaps = hasQueuedActions
    let working = pairings.filter { $0.isSending || ($0.stage != .refused && !hasTaps) }
    return working.map { PhoneJob(pairing: $0, state: self) }
  }

  /// Whether there is a server that may have to be told of something.
  var hasPhoneServer: Bool {
    !pairings.isEmpty && pairings.contains { $0.stage != .refused }
  }

  /// Whether something is on its way to or from the phone's server, and has not yet failed.
  var isPhoneBusy: Bool {
    pairings.contains { $0.isSending || $0.urgency != .routine }
  }

  /// Whether something that was done on a phone has been fetched, and has yet to be applied.
  var hasQueuedActions: Bool { nextQueuedAction != nil || nextLateAction != nil }
}
