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

/// The answers of the effect that sends shares, and the alarm that ends a wait.
package enum SharingAnswer: DaemonAction {
  case sent(Share)
  case failed(Share, reason: String, isPermanent: Bool)
  case retryDue

  package var command: Command {
    switch self {
    case .sent(let share):
      Command("setSharingStatus", ["id": share.key.json])
    case .failed(let share, let reason, _):
      Command("setSharingStatus", ["id": share.key.json, "error": reason.json])
    case .retryDue:
      Command("setSharingStatus")
    }
  }

  package func reduce(in transaction: inout Transaction) {
    switch self {
    case .sent(let share):
      transaction.end(share, error: nil)
      // The way is open, also for a share that this one went past.
      transaction.retrySharesNow()

    case .failed(let share, let reason, let isPermanent):
      if share.isAutomatic, !isPermanent {
        transaction.postpone(share, reason: reason)
      } else {
        transaction.end(share, error: reason)
      }

    case .retryDue:
      transaction.retrySharesNow()
    }
  }
}

extension Transaction {
  fileprivate mutating func share(_ name: String) throws {
    let timer = try state.timer(named: name)
    guard timer.hasGoal else { throw Refusal.invalid("The stopwatch has no goal to tell of.") }
    guard timer.phase != .idle else {
      throw Refusal(
        .notRunning,
        "\(timer.subject) is idle, so there is nothing to share."
      ).suggesting(timer.hintToStart)
    }
    guard preferences.sharing.isSetUp else {
      throw Refusal(
        .notConfigured,
        "There is nowhere to share to. Set url under [share] in config.ini."
      )
    }
    retrySharesNow()
    // A share that has been held up may have figures that are hours old.
    let isHeldUp = state.heldUpShare != nil
    let isOnItsWay = state.shares.contains { share in
      share.tells(of: timer) && !(isHeldUp && share.isAutomatic)
    }
    guard !isOnItsWay else { return }
    queueShare(of: timer, event: .share)
    raise(.share, timer: name)
  }
}
