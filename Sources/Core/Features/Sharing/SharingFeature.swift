/// Telling friends how a timer stands, through an ntfy topic or a webhook.
enum SharingFeature: StoreFeature {
  static let kinds: [any Record.Type] = [Share.self]
  static var actions: [Definition] { [share] }
  static var settings: [Setting] { SharingPreferences.settings }
  static let phrases: KeyValuePairs<String, String> = [
    "share": "began to share {}",
    "shared": "shared {}",
    "shareFailed": "could not share {}",
    "setSharingStatus": "a share had to wait",
  ]

  private static let share: Definition = Definition(
    "share", summary: "Tells friends where a timer stands.", parameters: [Parameter.timer]
  ) { arguments in
    SharingAction.share(timer: try arguments.timer)
  } sentence: { reply, _ in
    "Sharing \(try reply.timer.title)."
  }
  .suggesting(.outcome(in: "status"))
  .ifUnchanged { _, _ in "Nothing changed: a share is already on its way." }

  static func alarms(in state: State, zone: Zone) -> [Alarm] {
    guard let time = state.shareRetryTime else { return [] }
    return [Alarm(at: time, action: SharingAnswer.retryDue)]
  }

  /// The new settings may have mended what held a share up. A launch comes through here too.
  static func preferencesDidChange(in transaction: inout Transaction) {
    transaction.retrySharesNow()
  }

  static func respond(in transaction: inout Transaction) {
    transaction.reviewHeldUpShares()
    queueAutomaticShares(in: &transaction)
    transaction.showWhySharesWait()
  }

  /// Shares those of the fast's events that the user has chosen to share without asking.
  private static func queueAutomaticShares(in transaction: inout Transaction) {
    let preferences = transaction.preferences.sharing
    guard preferences.isSetUp else { return }
    if let time = transaction.eventTime, transaction.now - time >= Limit.shareAge { return }
    for event in transaction.events where event.timer == GoalTimer.fast {
      guard preferences.automaticEvents.contains(event.name),
        let fast = fast(asLeftBy: event, in: transaction.edits)
      else { continue }
      if transaction.goalSpeaks(for: event.name, of: fast) { continue }
      transaction.queueShare(of: fast, event: event.name)
    }
  }

  static func didRevert(_ reversion: inout Reversion, in transaction: inout Transaction) {
    let timers = reversion.restored.changes(of: GoalTimer.self)
    if reversion.direction == .undo {
      // A run that was taken back is not told of, unless that has happened already.
      let undoneRuns = timers.filter { $0.before?.run != $0.after?.run }.map(\.before?.run)
      for share in transaction.state.shares where undoneRuns.contains(share.run) {
        transaction.remove(share)
      }
    }
    // A restored timer has the status of its time, which may no longer be true.
    for case (_, let timer?) in timers {
      guard let run = timer.run else { continue }
      let hasFailedForGood = timer.sharingError != nil && timer.sharingStatus != .uploading
      if hasFailedForGood { continue }
      let status = transaction.state.trueSharingStatus(of: timer)
      let error = status == .uploading ? timer.sharingError : nil
      transaction.setSharingStatus(status, error: error, ofTimer: timer.name, ifRunIs: run)
    }
  }

  /// The state's own fast will not do, since `save` goes on to make it idle.
  private static func fast(asLeftBy event: Event, in edits: [Edit]) -> GoalTimer? {
    let phase: GoalTimer.Phase = event.name == .finish ? .finished : .running
    let written = edits.changes(of: GoalTimer.self).compactMap(\.after)
    return written.last { timer in timer.isFast && timer.phase == phase }
  }

  static func receiptsInUse(in state: State) -> [Receipt.Subject] {
    state.timers.compactMap(\.run).map { .share(ofRun: $0) }
  }

  static func describePurge(in state: State, to report: inout PurgeReport) {
    if state.preferences.sharing.isSetUp {
      report.left.append("What you have shared with friends.")
    }
  }
}

extension Event.Name {
  static let share: Self = Self(rawValue: "share")
  static let shared: Self = Self(rawValue: "shared")
  static let shareFailed: Self = Self(rawValue: "shareFailed")
}

extension SharingFeature {
  static let events = [
    EventDefinition(.share, when: "`share` queues a message", carrying: .timer),
    EventDefinition(
      .shared, when: "a message has been delivered", carrying: .timer, about: Share.self),
    EventDefinition(
      .shareFailed, when: "a message has been given up", carrying: .timer, about: Share.self),
  ]
}
