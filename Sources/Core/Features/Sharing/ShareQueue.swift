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

  func isSharing(run: String) -> Bool {
    shares.contains { $0.run == run }
  }
}

extension Transaction {
  private static let firstShareDelay: Int = 2
  private static let longestShareDelay: Int = 5 * Length.minute

  /// Queues a message that tells how `timer` stands after `event`.
  mutating func queueShare(of timer: GoalTimer, event: Event.Name) {
    retrySharesNow()
    let key = nextQueueKey(for: Share.self)
    put(Share(key: key, timer: timer, event: event, sender: preferences.sharing.name, now: now))
    setSharingStatus(.uploading, ofTimer: timer.name, ifRunIs: timer.run)
  }

  /// Has an automatic share wait after a failure, and shows the reason meanwhile.
  mutating func postpone(_ share: Share, reason: String) {
    guard var waiting = state.shares[share.key] else { return }
    let doublings = waiting.failures.clamped(to: 0...16)
    let delay = min(Self.firstShareDelay << doublings, Self.longestShareDelay)
    waiting.failures += 1
    waiting.retryAt = now + stamp.jittered(delay)
    put(waiting)

    // The timer may be on a later run by now, whose own share waits behind this one.
    if let run = state.timers[share.timer]?.run, state.isSharing(run: run) {
      setSharingStatus(.uploading, error: reason, ofTimer: share.timer, ifRunIs: run)
    }
    setSharingStatus(.notShared, error: reason, ofTimer: share.timer, ifRunIs: nil)
  }

  /// Gives up the shares that are stale, and ends the wait of the others.
  mutating func retrySharesNow() {
    for var share in state.shares {
      if let staleAt = share.staleAt, staleAt <= now {
        let lastReason = state.timers[share.timer]?.sharingError
        end(share, error: Self.staleMessage(after: lastReason))
      } else if share.retryAt != nil {
        share.retryAt = nil
        put(share)
      }
    }
  }

  /// While shares are held up, a run may be discarded. Friends then need not hear of it.
  mutating func dropHeldUpSharesOfDiscardedRuns() {
    guard let first = state.shares.first, first.failures > 0 else { return }
    for share in state.shares where share.isAutomatic {
      let isKept = state.timers[share.timer]?.run == share.run || state.history[share.run] != nil
      if !isKept { remove(share) }
    }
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

  private static func staleMessage(after lastReason: String?) -> String {
    let message = "It was given up after \(Length.text(Share.newsLimit))."
    guard let lastReason else { return message }
    return lastReason.hasSuffix(message) ? lastReason : "\(lastReason) \(message)"
  }
}

extension Receipt.Subject {
  static func share(ofRun run: String) -> Self {
    Self(key: "shared \(run)")
  }
}
