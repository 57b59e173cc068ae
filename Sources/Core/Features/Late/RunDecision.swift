/// What the user has decided about one fast on this machine. A late action gives way to these, and
/// to nothing else: a plain start or finish only says that the fast had begun or ended by then.
struct RunDecision: BookkeepingRecord, Fielded {
  /// No late action is older than this when it arrives.
  static let lifetime: Int = 30 * Day.length

  static let kind: String = Catalog.localPrefix + "decisions"
  static let blank: RunDecision = RunDecision(key: "", start: Instant(seconds: 0))
  static let fields: [Field<RunDecision>] = [
    Field("key", \.key),
    Field("start", \.start, required: true),
    Field("choseStart", \.choseStart, sparse: true),
    Field("choseEnd", \.choseEnd, sparse: true),
    Field("reopened", \.reopened, sparse: true),
    Field("discarded", \.discarded, sparse: true),
  ]

  /// The run's id.
  var key: String
  var start: Instant
  /// Whether its start, or its end, was corrected or entered by hand.
  var choseStart: Bool = false
  var choseEnd: Bool = false
  /// When its finish was last taken back.
  var reopened: Instant?
  /// When it was cancelled or removed, unless it has come back.
  var discarded: Instant?
}

extension State {
  var runDecisions: Records<RunDecision> { records(RunDecision.self) }

  /// Whether the user has corrected that time of a fast, here or on a machine that syncs.
  func hasChosen(_ bound: RunSpan.Bound, ofRun run: String) -> Bool {
    let decision = runDecisions[run]
    let isChosenHere = bound == .start ? decision?.choseStart : decision?.choseEnd
    return isChosenHere == true || ledgerEntry(.history, run).hasChosen(bound)
  }
}

/// A fast's times, whether it runs or has finished.
private struct Times {
  let start: Instant
  let end: Instant?

  init?(_ timer: GoalTimer) {
    guard timer.isActive, let start = timer.start else { return nil }
    self.start = start
    end = nil
  }

  init?(_ record: Fast?) {
    guard let record, record.isFast else { return nil }
    start = record.start
    end = record.end
  }
}

extension Transaction {
  /// Notes what this change of the user's has decided about fasts.
  mutating func noteRunDecisions() {
    var before: [String: Times] = [:]
    var after: [String: Times] = [:]
    for (old, new) in edits.of(Fast.self).net.changes(of: Fast.self) {
      guard let id = (old ?? new)?.id else { continue }
      before[id] = Times(old)
      after[id] = Times(new)
    }
    if let (old, new) = fastChange {
      if let run = old.run, let times = Times(old) { before[run] = times }
      if let run = new.run, let times = Times(new) { after[run] = times }
    }

    for run in Set(before.keys).union(after.keys) {
      guard let times = after[run] ?? before[run], (times.end ?? now) > now - RunDecision.lifetime
      else { continue }
      noteDecision(on: run, from: before[run], to: after[run], start: times.start)
    }
  }

  private mutating func noteDecision(
    on run: String, from old: Times?, to new: Times?, start: Instant
  ) {
    let undecided = RunDecision(key: run, start: start)
    var decision = state.runDecisions[run] ?? undecided
    decision.start = start
    // What a phone has decided outweighs nothing that was done between then and its arrival.
    let time = appliedAction?.entry.at.instant ?? now
    decision.discarded = new == nil ? time : nil
    if let old, let new {
      if old.start != new.start { decision.choseStart = true }
      if old.end != nil, new.end == nil { decision.reopened = time }
      if old.end != nil, old.end != new.end { decision.choseEnd = new.end != nil }
    } else if new?.end != nil, !hasRaised(.finish) {
      decision.choseStart = true
      decision.choseEnd = true
    }

    guard !decision.hasSameJSON(as: undecided) else { return remove(decision) }
    for old in state.runDecisions where old.isExpired(at: now) {
      remove(old)
    }
    put(decision)
  }
}

extension RunDecision {
  fileprivate func isExpired(at now: Instant) -> Bool {
    now - (discarded ?? reopened ?? start) > Self.lifetime
  }
}
