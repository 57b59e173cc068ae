/// What clients can ask of sharing.
enum SharingAction: ClientAction {
  case share(timer: String)

  var isUndoable: Bool { false }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    switch self {
    case .share(let name):
      try transaction.share(name)
      return ActionResult(timer: try transaction.state.timer(named: name))
    }
  }
}

/// The answers of the effect that sends shares.
package enum SharingAnswer: DaemonAction {
  case sent(Share)
  case failed(Share, reason: String)

  package var command: Command {
    switch self {
    case .sent(let share):
      Command("setSharingStatus", ["id": share.key.json])
    case .failed(let share, let reason):
      Command("setSharingStatus", ["id": share.key.json, "error": reason.json])
    }
  }

  package func reduce(in transaction: inout Transaction) {
    switch self {
    case .sent(let share): transaction.end(share, error: nil)
    case .failed(let share, let reason): transaction.end(share, error: reason)
    }
  }
}

extension Transaction {
  /// Queues a message that tells how `timer` stands after `event`.
  mutating func queueShare(of timer: GoalTimer, event: Event.Name) {
    let key = nextQueueKey(for: Share.self)
    put(Share(key: key, timer: timer, event: event, sender: preferences.sharing.name, now: now))
    setSharingStatus(.uploading, ofTimer: timer.name, ifRunIs: timer.run)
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

  fileprivate mutating func share(_ name: String) throws {
    let timer = try state.timer(named: name)
    guard timer.phase != .idle else {
      throw Refusal(
        .notRunning, "The timer is idle, so there is nothing to share. Use start first.")
    }
    guard preferences.sharing.isSetUp else {
      throw Refusal(
        .notConfigured,
        "There is nowhere to share to. Set url under [share] in config.ini.")
    }
    let isOnItsWay = state.shares.contains { $0.tells(of: timer) }
    guard !isOnItsWay else { return }
    queueShare(of: timer, event: .share)
    raise(.share, timer: name)
  }

  fileprivate mutating func end(_ share: Share, error: String?) {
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
}

extension Receipt.Subject {
  static func share(ofRun run: String) -> Self {
    Self(key: "shared \(run)")
  }
}
