// Shares go out one at a time and in order. When an automatic one fails for a reason that may pass,
// it waits with growing pauses, and those behind it wait too.
extension State {
  /// The shares that have yet to go out, oldest first.
  package var shares: Records<Share> { records(Share.self) }

  /// The share to send now.
  package var nextShare: Share? {
    guard let first = shares.first else { return nil }
    guard first.retryAt != nil else { return first }
    // Someone waits for the result of a share that was asked for, so it does not wait for hours.
    return shares.first { !$0.isAutomatic }
  }

  /// When the share that waits is to be tried again. Never while another is being sent.
  var shareRetryTime: Instant? {
    guard let retryAt = shares.first?.retryAt, nextShare == nil else { return nil }
    return retryAt
  }

  /// The share that has failed and is to be tried again, which the automatic ones wait behind.
  var heldUpShare: Share? {
    guard let first = shares.first, first.failures > 0 else { return nil }
    return first
  }

  func isSharing(run: String) -> Bool {
    shares.contains { $0.run == run }
  }

  /// The status that the queue and the receipts give a timer's run.
  func trueSharingStatus(of timer: GoalTimer) -> GoalTimer.SharingStatus {
    guard let run = timer.run else { return .notShared }
    if isSharing(run: run) { return .uploading }
    let wentOut = timer.sharingStatus == .shared || hasReceipt(for: .share(ofRun: run))
    return wentOut ? .shared : .notShared
  }
}

extension Transaction {
  /// Queues a message that tells how `timer` stands after `event`.
  mutating func queueShare(of timer: GoalTimer, event: Event.Name) {
    retrySharesNow()
    let key = nextQueueKey(for: Share.self)
    let sender = preferences.sharing.name
    put(Share(key: key, timer: timer, event: event, sender: sender, now: eventTime ?? now))
    setSharingStatus(.uploading, ofTimer: timer.name, ifRunIs: timer.run)
  }

  /// Has an automatic share wait after a failure.
  mutating func postpone(_ share: Share, reason: String) {
    guard var waiting = state.shares[share.key] else { return }
    let delay = Limit.firstSharePause.doubled(
      times: waiting.failures, upTo: Limit.longestSharePause)
    waiting.failures += 1
    waiting.error = reason
    waiting.retryAt = now + stamp.jittered(delay)
    put(waiting)
  }

  /// Has the timer of a share that is held up show the reason, whatever it has gone on to since.
  mutating func showWhySharesWait() {
    guard let share = state.heldUpShare, let reason = share.error else { return }
    if let run = state.timers[share.timer]?.run, state.isSharing(run: run) {
      setSharingStatus(.uploading, error: reason, ofTimer: share.timer, ifRunIs: run)
    }
    // An idle timer is never `uploading`, so only the words can say that this is not the end.
    let waiting = "\(reason) It will be tried again."
    setSharingStatus(.notShared, error: waiting, ofTimer: share.timer, ifRunIs: nil)
  }

  /// Gives up the shares that are stale, and ends the wait of the others.
  mutating func retrySharesNow() {
    let lastReason = state.heldUpShare?.error
    for var share in state.shares {
      if let staleAt = share.staleAt, staleAt <= now {
        let givenUp = "It was given up after \(Length.text(Limit.shareAge))."
        end(share, error: lastReason.map { "\($0) \(givenUp)" } ?? givenUp)
      } else if share.retryAt != nil {
        share.retryAt = nil
        put(share)
      }
    }
  }

  /// While shares are held up, what they tell of may be corrected, taken back, or no longer be for
  /// sharing.
  mutating func reviewHeldUpShares() {
    guard state.heldUpShare != nil else { return }
    for share in state.shares where share.isAutomatic {
      review(share)
    }
  }

  private mutating func review(_ share: Share) {
    let sharing = preferences.sharing
    let isWanted = sharing.isSetUp && sharing.automaticEvents.contains(share.event)
    guard isWanted, share.isTrue(in: state) else { return withdraw(share) }

    guard let timer = state.timers[share.timer], share.isOutdated(by: timer) else { return }
    if goalSpeaks(for: share.event, of: timer) { return withdraw(share) }
    var corrected = share
    corrected.reword(for: timer, sender: sharing.name, now: now)
    put(corrected)
  }

  /// Whether `event` is a start that lies further back than its goal, whose share says the same.
  func goalSpeaks(for event: Event.Name, of timer: GoalTimer) -> Bool {
    let isPastGoal = event == .start && timer.remaining(at: now) == 0
    return isPastGoal && preferences.sharing.automaticEvents.contains(.goalReached)
  }

  /// Takes a share out of the queue as if it had never been there.
  private mutating func withdraw(_ share: Share) {
    remove(share)
    setSharingStatus(.notShared, ofTimer: share.timer, ifRunIs: nil)
    guard let timer = state.timers[share.timer], !state.isSharing(run: share.run) else { return }
    let status = state.trueSharingStatus(of: timer)
    setSharingStatus(status, ofTimer: share.timer, ifRunIs: share.run)
  }

  /// Takes a share out of the queue for good.
  mutating func end(_ share: Share, error: String?) {
    guard state.shares[share.key] != nil else { return }
    remove(share)
    let wentOut = error == nil
    if wentOut { keepReceipt(for: .share(ofRun: share.run)) }

    // While another share of this run waits, the timer stays `uploading`.
    if !state.isSharing(run: share.run) {
      let status: GoalTimer.SharingStatus = wentOut ? .shared : .notShared
      setSharingStatus(status, error: error, ofTimer: share.timer, ifRunIs: share.run)
      // After save the run is gone, and the idle timer is the only place left for the reason.
      setSharingStatus(.notShared, error: error, ofTimer: share.timer, ifRunIs: nil)
    }
    raise(wentOut ? .shared : .shareFailed, timer: share.timer)
  }

  /// Does nothing if the timer has gone on to another run. An idle timer's run is `nil`.
  mutating func setSharingStatus(
    _ status: GoalTimer.SharingStatus, error: String? = nil, ofTimer name: String,
    ifRunIs run: String?
  ) {
    guard var timer = state.timers[name], timer.run == run else { return }
    timer.sharingStatus = status
    timer.sharingError = error
    put(timer)
  }
}

extension Receipt.Subject {
  static func share(ofRun run: String) -> Self {
    Self(key: "shared \(run)")
  }
}
