/// What a round did. One that failed half way has still done the rest.
package struct RoundResult: Sendable {
  /// This machine's id.
  package var machine: String
  /// What the files that were read held.
  package var incoming: Replica = Replica()
  /// The places in the queue of the changes that are now in the target.
  package var sent: [String] = []
  package var machines: [Machine]
  package var files: [TargetFile]
  package var mountPoint: String?
  package var needsRepair: Bool
  package var purgesInTarget: Int
  package var problem: SyncProblem?
  /// The end of a trial may begin the ledger.
  fileprivate let isTrial: Bool

  /// The result of a round that has found out nothing yet.
  package init(of job: SyncJob) {
    isTrial = job.link.stage == .trial
    machine = job.link.machine
    machines = job.machines
    files = job.link.files
    mountPoint = job.link.mountPoint
    needsRepair = job.link.needsRepair
    purgesInTarget = job.link.purgesInTarget
  }
}

/// What the effect that does a ``SyncJob`` has to say.
package struct SyncAnswer: DaemonAction {
  package enum News: Sendable {
    /// It is time for a round.
    case due
    /// What a trial is doing, for whoever waits for it.
    case progress(String)
    case ended(RoundResult)
    case keyRemoved
  }

  private let link: String
  private let news: News

  package init(_ news: News, to job: SyncJob) {
    link = job.link.key
    self.news = news
  }

  package var mayBeLarge: Bool {
    guard case .ended(let result) = news else { return false }
    return result.isTrial || !result.incoming.isEmpty || result.sent.count > State.fewRecords
  }

  package var command: Command {
    switch news {
    case .due, .progress, .keyRemoved: Command("sync.step")
    case .ended(let result): Command(result.problem == nil ? "sync.round" : "sync.failed")
    }
  }

  package func reduce(in transaction: inout Transaction) throws {
    guard var link = transaction.state.syncLinks[link] else { return }
    switch news {
    case .due:
      link.want(.now)
      transaction.put(link)
    case .progress(let text):
      link.progress = link.stage == .trial ? text : nil
      transaction.put(link)
    case .ended(let result):
      try transaction.conclude(result, of: link)
    case .keyRemoved:
      transaction.remove(link)
    }
  }
}

extension Transaction {
  fileprivate mutating func conclude(_ result: RoundResult, of old: SyncLink) throws {
    var link = old
    link.note(result, at: now)
    if link.machine != result.machine {
      link.machine = result.machine
      link.drawWriter(with: &stamp)
    }
    let earlierLink = state.ledgerLink
    let isNewLink = link.stage == .trial
    let isAwaited = link.running == .asked
    let senders = result.machines.filter { machine in
      machine.id != result.machine
        && machine.hasSent(since: state.records(Machine.self)[machine.id])
    }
    if isNewLink {
      guard result.problem == nil else {
        link.stage = .refused
        return put(link)
      }
      retireLinks(.active, .left)
      retireKeyKeptFromWipe()
      if link.purpose == .join { retireLinks(.stray) }
      link.stage = .active
      // A purge that the last target did not get is still owed.
      if let earlierLink, earlierLink.purges > earlierLink.purgesInTarget { link.purges += 1 }
      // The store's own records go up in the next round, which the user waits for too.
      link.next = .asked
    }
    link.beginNextJob()
    put(link)
    for machine in result.machines {
      put(machine)
    }

    for key in result.sent {
      write(UnsentChanges.self, key, nil)
    }
    let firstMergeEdit = edits.count
    if earlierLink == nil {
      beginLedger(with: result.incoming)
    } else if isNewLink {
      continueLedger(with: result.incoming)
    } else {
      merge(result.incoming)
    }
    // Whoever asked for the round expects what the merge has mended to go out with it.
    if isAwaited, result.problem == nil, hasNewUnsentChanges(since: firstMergeEdit) {
      askForRound()
    }
    releaseFastAlerts(heldFor: .sync)
    try renewGoalAlert(GoalTimer.fast)
    guard isNewLink || !result.incoming.isEmpty else { return }

    let hasNewConflicts = recountConflicts()
    let hasChangedRecords = edits.contains { $0.type.nature.isUsers }
    if hasNewConflicts || hasChangedRecords { raise(.syncMerged) }
    let isJoin = isNewLink && link.purpose == .join
    if hasChangedRecords || isJoin { noteMerge(from: senders, isJoin: isJoin) }
  }

  /// A merge can queue late actions. Whoever waits for the round expects those to go out too.
  mutating func extendAwaitedRoundForLateActions() {
    guard var link = state.link(.active), link.problem == nil else { return }
    if isMerge, state.nextLateAction != nil {
      let wasAwaited = edits.changes(of: SyncLink.self).contains { $0.before?.running == .asked }
      if wasAwaited { askForRound() }
    } else if eventTime != nil, link.running == .asked {
      link.want(.asked)
      put(link)
    }
  }

  private mutating func askForRound() {
    guard var link = state.link(.active), link.running != .asked else { return }
    link.want(.asked)
    put(link)
  }
}

extension SyncLink {
  fileprivate mutating func note(_ result: RoundResult, at now: Instant) {
    files = result.files
    mountPoint = result.mountPoint
    needsRepair = result.needsRepair
    purgesInTarget = result.purgesInTarget
    progress = nil
    problem = result.problem
    if problem == nil {
      lastRound = now
      failingSince = nil
      failures = 0
    } else {
      failingSince = failingSince ?? now
      failures += 1
    }
  }
}
