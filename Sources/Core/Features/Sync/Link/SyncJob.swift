/// What the daemon is to do for a link.
///
/// Only the link and its job number identify it, so other changes do not start it anew.
package struct SyncJob: Hashable, Sendable {
  package enum Work: Sendable {
    case round
    /// Changes are waiting, so a round follows after a short pause.
    case gather
    /// Waits until the target has news, or can be reached again.
    case watch
    /// Removes a retired link's key.
    case forget
  }

  /// A server is asked this many seconds before the goal, in case the fast has ended elsewhere.
  private static let leadBeforeGoal: Int = 3

  package let link: SyncLink
  /// The state when the job began, which is what a round uploads.
  private let state: State

  package static func == (left: SyncJob, right: SyncJob) -> Bool {
    left.link.key == right.link.key && left.link.jobNumber == right.link.jobNumber
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(link.jobNumber)
  }

  package var work: Work {
    if link.stage == .retired { return .forget }
    if link.running != .none { return .round }
    return link.next == .soon ? .gather : .watch
  }

  // MARK: For a round

  /// Whether the user waits for it.
  package var isAsked: Bool { link.isAsked }
  /// The link that a trial is to replace.
  package var activeLink: SyncLink? { state.link(.active) }

  /// The group's machines. A trial knows none yet.
  package var machines: [Machine] {
    link.stage == .active ? Array(state.records(Machine.self)) : []
  }

  /// All that this machine knows or has just read, and `onTarget` lacks. It takes a pass over the
  /// whole ledger.
  package func everything(with incoming: Replica, besides onTarget: Replica) -> RecordLines {
    func known(at key: String) -> SyncedRecord {
      let own = state.ledger[key]?.record ?? SyncedRecord()
      return incoming[key].map(own.merged) ?? own
    }
    let erasedTags = ErasedTags(known(at: ErasedTags.key))
    let newKeys = incoming.records.keys.map(\.text).filter { key in state.ledger.rows[key] == nil }

    var lines = RecordLines()
    for key in state.ledger.rows.map(\.key) + newKeys.sorted() {
      lines.append(erasedTags.remainder(of: known(at: key), at: key), at: key, besides: onTarget)
    }
    return lines
  }

  /// The changes made here that `onTarget` lacks.
  package func unsent(besides onTarget: Replica) -> RecordLines {
    state.unsentLines(besides: onTarget)
  }

  /// The places in the queue of what ``unsent(besides:)`` gives.
  package var queued: [String] { state.unsentChanges.map(\.key) }

  /// Whether the others have not heard from this machine for a day, or since its upgrade.
  package func isDueToSpeak(as id: String, at now: Instant) -> Bool {
    guard let last = machines.first(where: { $0.id == id }) else { return true }
    return abs(now - last.at) >= Day.length || last.needsUpgrade
  }

  // MARK: For watching

  package var hasFailed: Bool { link.problem != nil }

  /// Whether a listing has anything that the last round did not find.
  package func isNews(_ listing: [TargetFile]) -> Bool {
    let known = link.files.filter { $0.goneSince == nil }
    guard known.count == listing.count else { return true }
    let byName = Dictionary(known.map { ($0.name, $0) }) { first, _ in first }
    return !listing.allSatisfy { byName[$0.name]?.isUnchanged(in: $0) ?? false }
  }

  /// The seconds until the next look at a target that tells of no changes by itself.
  package func pause(at now: Instant) -> Int {
    let interval = state.preferences.sync.interval
    guard let goalAt = state.fast.goalAt else { return interval }
    let untilLastLook = goalAt - Self.leadBeforeGoal - now
    return untilLastLook > 0 ? min(interval, untilLastLook) : interval
  }

  /// The seconds until the next try, after this job has itself made `count` in vain.
  package func pause(afterFailedLooks count: Int) -> Int {
    guard !(link.problem?.needsUser ?? false) else { return Limit.loginPause }
    return 2.doubled(times: link.failures + count - 1, upTo: state.preferences.sync.interval)
  }

  fileprivate init(_ link: SyncLink, in state: State) {
    self.link = link
    self.state = state
  }
}

extension State {
  /// There is none until sync is set up, so until then the daemon has nothing to wake for.
  package var syncJobs: [SyncJob] {
    guard !syncLinks.isEmpty else { return [] }
    var links = syncLinks.filter { $0.stage == .retired }
    if let link = workingLink, link.running != .none || preferences.sync.isAutomatic {
      links.append(link)
    }
    return links.map { SyncJob($0, in: self) }
  }

  /// A trial goes before the active link, except that a rekey waits for its last round under the old key.
  private var workingLink: SyncLink? {
    guard let trial = link(.trial) else { return link(.active) }
    if trial.purpose == .rekey, let active = link(.active), active.isAwaited { return active }
    return trial
  }

  /// Whether changes go out by themselves, over a network that a suspend would cut.
  var syncsWithServer: Bool {
    guard let link = link(.active) else { return false }
    return link.target.isWebDAV && preferences.sync.isAutomatic
  }

  /// Whether changes are on their way out, to a target that has not been failing.
  var isSendingChanges: Bool {
    guard let link = link(.active), link.problem == nil, !unsentChanges.isEmpty else {
      return false
    }
    return link.running != .none || preferences.sync.isAutomatic
  }
}
