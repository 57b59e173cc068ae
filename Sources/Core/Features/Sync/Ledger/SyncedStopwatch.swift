// The stopwatch travels while it runs, so it can be started on one machine and stopped on another.
//
// Its run is one field of the ledger's entry for the timer, and not an entry of the history as the
// fast's is: a machine on 2.0.0 would take that for a fast. Starts that knew nothing of each other
// stand side by side in that field. A merge ends each where the next began, as one machine would have.
extension Transaction {
  /// Records how the stopwatch stands, in place of the run that it had before this transaction.
  mutating func recordStopwatch(replacing earlier: GoalTimer?) {
    let current = state.stopwatch.map(SyncedRun.init)
    let entry = state.ledgerEntry(.timers, GoalTimer.track)
    let replacedRuns = [earlier?.run, current?.id].compactMap(\.self)
    func isReplaced(_ write: SyncedRecord.Write) -> Bool {
      write.field == SyncedRun.field && replacedRuns.contains { write.value["id"] == $0.json }
    }

    let recorded = entry.record.writes.filter(isReplaced).map(\.value)
    change(entry, as: .timers) { writer in
      guard let current else { return writer.removeWrites(where: isReplaced) }
      guard recorded != [current.json] else { return }
      writer.set(SyncedRun.field, to: current.json, replacing: isReplaced)
    }
  }

  /// Ends the runs that have been overtaken, and puts the one that goes on onto the timer.
  ///
  /// It raises no event: hooks were told where it happened.
  mutating func showStopwatch() {
    let runs = state.syncedStopwatchRuns
    var goingOn: SyncedRun?
    for (position, run) in runs.enumerated() {
      let nextStart = runs.dropFirst(position + 1).first?.start
      let completion = run.todo.flatMap { state.todos[$0]?.completedAt }
      let ends = [nextStart, completion].compactMap(\.self).filter { end in end >= run.start }
      if let end = ends.min() { finishInLedger(run, at: end) } else { goingOn = run }
    }

    change(state.ledgerEntry(.timers, GoalTimer.track), as: .timers) { writer in
      writer.removeWrites { write in
        guard write.field == SyncedRun.field, let run = try? SyncedRun(json: write.value) else {
          return false
        }
        return run.json != goingOn?.json
      }
    }
    putOnTimer(goingOn)
    let timerEdits = edits.filter { edit in edit.type == GoalTimer.self }
    showUnlistedTags(among: Set(timerEdits.flatMap(\.tagNames)))
  }

  /// Every machine that does this makes the same record.
  private mutating func finishInLedger(_ run: SyncedRun, at end: Instant) {
    var record = Fast(
      id: run.id, timer: GoalTimer.track, start: run.start, end: end, startOffset: run.startOffset,
      endOffset: run.startOffset)
    record.activity = run.activity
    let fields = SyncShape.history.fields(of: record.json.with("number", nil))
    self.record(fields, in: state.ledgerEntry(.history, run.id), as: .history, changed: nil)
    show([state.ledgerEntry(.history, run.id)])
  }

  private mutating func putOnTimer(_ run: SyncedRun?) {
    let old = state.timers[GoalTimer.track] ?? .idleStopwatch
    // A run that was started with a goal is this machine's own, like that of any other timer.
    guard !old.isActive || !old.hasGoal, run != nil || old.isActive else { return }

    var timer = old.idled(defaultGoal: preferences.timers.goal)
    if let run {
      timer.phase = .running
      timer.goal = GoalTimer.noGoal
      timer.skipsSuspend = false
      timer.run = run.id
      timer.start = run.start
      timer.startOffset = run.startOffset
      timer.activity = run.activity
    }
    put(timer)
  }
}

/// What travels of the stopwatch's run.
private struct SyncedRun: Fielded {
  static let field = "run"

  static let blank = SyncedRun(.idleStopwatch)
  static let fields: [Field<SyncedRun>] = [
    Field("id", \.id, required: true), Field("start", \.start, required: true),
    Field("startOffset", \.startOffset), Field("note", \.activity.note, sparse: true),
    Field("tags", \.activity.tags, sparse: true), Field("todo", \.activity.todo, sparse: true),
  ]

  var id: String
  var start: Instant
  var startOffset: Int
  var activity: Activity

  var todo: String? { activity.todo }

  init(_ timer: GoalTimer) {
    id = timer.run ?? ""
    start = timer.start ?? Instant(seconds: 0)
    startOffset = timer.startOffset
    activity = timer.activity
  }

  func validate() throws {
    try activity.validate()
    guard Identifier.isWellFormed(id), Zone.offsets.contains(startOffset) else {
      throw Refusal.invalid("The run's id or its offset is not valid.")
    }
  }
}

extension State {
  /// The runs that no machine is known to have ended, the earliest start first.
  ///
  /// Of two versions of one run, the later stands. One that cannot be read is a later release's.
  fileprivate var syncedStopwatchRuns: [SyncedRun] {
    let writes = ledgerEntry(.timers, GoalTimer.track).record.writes(to: SyncedRun.field)
    let versions = writes.compactMap { write in try? SyncedRun(json: write.value) }
    let latest = Dictionary(versions.map { ($0.id, $0) }) { _, later in later }
    return latest.values.filter { run in history[run.id] == nil }.sorted { first, second in
      (first.start, first.id) < (second.start, second.id)
    }
  }
}
