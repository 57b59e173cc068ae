// A fast is in the ledger from its start. So a change to the fast's timer is recorded as changes to
// the runs that it showed and shows.
extension Transaction {
  /// Records how a run stands now: finished, running, or neither.
  mutating func recordRun(_ id: String) {
    let entry = state.ledgerEntry(.history, id)
    if let row = state.table(Fast.self).row(id) {
      var fields = SyncShape.history.fields(of: row.json)
      let span = RunSpan(fields[SyncField.span] ?? .null)
      let wasAltered = row.record(as: Fast.self)?.altered != nil
      fields[SyncField.span] = entry.span(toWriteFor: span, wasAltered: wasAltered).json
      if state.fast.record == id { fields[SyncField.onTimer] = true }
      record(fields, in: entry, as: .history, changed: row.version.changed)
      recordCorrections(since: entry)
    } else if state.fast.run == id {
      record(state.fast.runFields, in: entry, as: .history, changed: nil)
      recordCorrections(since: entry)
      if entry.record.isEmpty { recordGoalIfChosen(forNewRun: id) }
    } else {
      recordEnd(ofRun: entry)
    }
  }

  /// The runs that have to be recorded after a change to the fast's timer.
  func runsAffected(byChangeFrom before: GoalTimer, to after: GoalTimer) -> [String] {
    let isSameStage =
      before.run == after.run && before.phase == after.phase && before.end == after.end
    guard !isSameStage || before.runFields != after.runFields else { return [] }
    let onTimer = state.ledger.ordered(by: LedgerRow.onTimer).filter { !$0.isWaiting }
    let finished = onTimer.filter(\.isOnTimer).map(\.recordKey)
    return finished + twins(of: before, changedTo: after)
      + [before.run, after.run].compactMap(\.self)
  }

  /// The starts from other machines that the timer showed as one with its own, and that go with it.
  private func twins(of before: GoalTimer, changedTo after: GoalTimer) -> [String] {
    // An undo takes back this machine's step, and nobody else's start.
    guard before.isActive, let run = before.run, let start = before.start, reversion == nil else {
      return []
    }
    let goesOnAsBefore = after.isActive && after.run == run && after.start == start
    guard !goesOnAsBefore else { return [] }

    let end = state.history[run]?.end
    let twins = state.runningFasts.filter { other in
      let isNear = abs(other.fast.start - start) <= RunningFast.sameFastWindow
      guard let end else { return isNear }
      return other.fast.start < end && (isNear || other.wasStartedLate)
    }
    return twins.map(\.fast.id)
  }

  /// Records that a run is neither on the timer nor in the history.
  private mutating func recordEnd(ofRun entry: LedgerEntry) {
    let isImportUndone = reversion?.withdrawsClaims == true && reversion?.isOfImport == true
    if entry.isRunning, !isImportUndone {
      cancelRun(entry, discardsNote: fastChange?.before.run == entry.recordKey)
    } else if let span = entry.span, entry.wasUnfinished, reversion?.direction == .undo,
      reversion?.givesRunAnEnd == true
    {
      change(entry, as: .history, yields: true) {
        $0.set(SyncField.span, to: span.asUnfinished.json)
      }
    } else if entry.isRecord || entry.isRunning {
      recordRemoval(of: entry, as: .history)
    }
  }

  /// A note that is not discarded with the run stays, as a conflict.
  mutating func cancelRun(_ entry: LedgerEntry, discardsNote: Bool) {
    change(entry, as: .history, yields: isTakingBack) { writer in
      writer.set(SyncField.span, to: RunSpan.cancelled.json)
      let times = RunSpan.Bound.allCases.map(\.correction) + [SyncField.withdrawnEnd]
      writer.removeWrites { times.contains($0.field) }
      let note = entry.standingWrites.first { $0.field == SyncField.note && !$0.value.isNull }
      if discardsNote, let note { writer.dropText(note) }
    }
  }

  /// A goal that was given with the start is an edit, and so outranks another start's usual goal.
  private mutating func recordGoalIfChosen(forNewRun id: String) {
    guard !isImport, !isTakingBack, eventTime == nil, let (before, after) = fastChange,
      after.goal != before.idled(defaultGoal: preferences.timers.goal).goal
    else { return }
    change(state.ledgerEntry(.history, id), as: .history) { writer in
      writer.set(SyncField.goal, to: after.goal.json)
    }
  }

  /// Notes which of a run's two times was changed, so that a merge can tell them apart.
  private mutating func recordCorrections(since old: LedgerEntry) {
    guard let entry = state.ledger[old.key], entry.record != old.record, let new = entry.span else {
      return
    }
    let isLate = eventTime != nil
    change(entry, as: .history, yields: isTakingBack || isImport || isLate) { writer in
      guard let before = old.span else {
        if isLate { writer.set(SyncField.startedLate, to: true) }
        return
      }
      let chosen = [SyncField.span, SyncField.goal, SyncField.note]
      let isEdited = chosen.contains { old.value(of: $0) != entry.value(of: $0) }
      if isEdited, !isLate, entry.wasStartedLate { writer.set(SyncField.startedLate, to: false) }
      if before.hasEnd, !new.hasEnd { writer.set(SyncField.withdrawnEnd, to: before[.end]) }
      for bound in RunSpan.Bound.allCases where !before[bound].isNull && before[bound] != new[bound]
      {
        writer.set(bound.correction, to: new[bound])
      }
    }
  }
}

extension LedgerEntry {
  /// Whether it is a record now, and was once set aside for want of an end.
  var wasUnfinished: Bool { isRecord && value(of: SyncField.setAside) == true }

  /// Whether the user corrected that time, or the run came with it from a file or by hand.
  func hasChosen(_ bound: RunSpan.Bound) -> Bool {
    guard let span else { return false }
    let isCorrected = record.writes(to: bound.correction).contains { write in
      write.stamp.isOfEdit && write.value == span[bound] && !write.value.isNull
    }
    // A run that was timed on a machine that syncs had a span without an end before this one.
    let wasEntered = span.hasEnd && record.replacedStamps(of: SyncField.span).isEmpty
    return isCorrected || wasEntered
  }

  /// Marks new times for a run that had finished as a correction, which outranks any finish.
  fileprivate func span(toWriteFor new: RunSpan, wasAltered: Bool) -> RunSpan {
    guard let span else { return wasAltered ? new.asCorrected : new }
    guard span.hasEnd else { return new }
    return span.hasSameTimes(as: new) ? span : new.asCorrected
  }
}

extension GoalTimer {
  /// What travels of a run that goes on.
  var runFields: JSONObject {
    guard isActive else { return JSONObject() }
    return SyncShape.history.fields(
      of: [
        "timer": name.json, "start": start.json, "startOffset": startOffset.json, "goal": goal.json,
        "note": note.json,
      ])
  }
}
