// The stopwatch travels while it runs, so it can be started on one machine and stopped on another.
//
// Its run is one field of the ledger's entry for the timer, and not an entry of the history as the
// fast's is: a machine on 2.0.0 would take that for a fast. Starts that knew nothing of each other
// stand side by side in that field. A merge ends each where the next began, as one machine would have.
extension Transaction {
  /// Records how the stopwatch stands, in place of the run that it had before this transaction.
  mutating func recordStopwatch(replacing earlier: GoalTimer?) {
    var current = state.stopwatch.map(SyncedRun.init)
    if let known = state.syncedStopwatchRuns.first(where: { $0.id == current?.id }) {
      current?.noteCorrections(since: known)
    }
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
    let known = state.syncedStopwatchRuns
    let runs = known.filter { run in state.history[run.id] == nil }
    for run in known {
      if let record = state.history[run.id] { correctInLedger(record, by: run) }
    }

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
        return run.id != goingOn?.id
      }
    }
    putOnTimer(goingOn)
    let timerEdits = edits.of(GoalTimer.self)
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

  /// Whoever stopped the run had not seen this version of it, so its corrections still apply.
  ///
  /// They may have given it a label too. So the one that it had stays, as a conflict.
  private mutating func correctInLedger(_ record: Fast, by run: SyncedRun) {
    let entry = state.ledgerEntry(.history, run.id)
    let newTags = run.activity.tags.filter { name in !record.tags.contains(name) }
    change(entry, as: .history) { writer in
      if run.corrected.contains(.label), run.activity.note != record.note {
        writer.set(SyncField.note, to: run.activity.note.json) { _ in false }
        writer.set(SyncField.member("todo"), to: run.todo.json)
      }
      if run.corrected.contains(.tags) {
        let fields = SyncShape.history.fields(of: ["tags": newTags.json])
        for (field, value) in fields where SyncField.listAndElement(in: field) != nil {
          writer.set(field, to: value)
        }
      }
      if run.corrected.contains(.start), run.start != record.start, run.start <= record.end,
        let span = entry.span
      {
        writer.set(
          SyncField.span, to: span.taking(.start, from: RunSpan(run.json)).asCorrected.json)
      }
    }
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
