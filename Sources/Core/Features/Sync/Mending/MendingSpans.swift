// A run's start and end are in one field, and have to merge apart.
extension Transaction {
  /// Makes one run, or two, of the spans that machines have written unaware of each other.
  mutating func mendSpans(of key: String) {
    guard let entry = state.ledger[key], entry.record.writes(to: SyncField.span).count > 1 else {
      return
    }
    for write in entry.spansOfLaterRuns {
      splitOff(write, from: key)
    }
    guard let rest = state.ledger[key], let shown = rest.span else { return }
    let combined = rest.combinedSpan(shown)
    change(rest, as: .history, yields: true) { writer in
      for copy in rest.runningCopies(startingOtherwiseThan: combined) {
        let rival = combined.taking(.start, from: RunSpan(copy.value))
        writer.setAside(.init(field: SyncField.span, stamp: copy.stamp, value: rival.json))
      }
      guard combined.json != shown.json else { return }
      writer.set(SyncField.span, to: combined.json)
      // The running span that a start was taken from is replaced now, so this has to say so.
      if let source = rest.latestCorrection(of: .start), source.write.field == SyncField.span {
        let stamp = source.write.stamp
        writer.add(.init(field: SyncField.correctedStart, stamp: stamp, value: combined[.start]))
      }
    }
  }

  /// Moves a span that shares no time with the run, and what was written with it, to a new run.
  private mutating func splitOff(_ span: SyncedRecord.Write, from key: String) {
    guard let entry = state.ledger[key] else { return }
    let sameMachines = entry.record.writes.filter { write in
      write.stamp.isFromSameMachine(as: span.stamp) && !write.value.isNull
    }
    let moved =
      [span] + sameMachines.filter { [SyncField.note, SyncField.onTimer].contains($0.field) }
    let claims = sameMachines.filter { $0.field == SyncField.claim }
    let basics = [SyncField.member("timer"), SyncField.goal].map { ($0, entry.value(of: $0)) }

    // Every machine that splits this run gives the new one the same id.
    let id = Identifier.derived(from: "\(key) \(RunSpan(span.value)[.start])")
    let newEntry = state.ledgerEntry(.history, id)
    change(newEntry, as: .history) { writer in
      writer.writeFirstVersion(JSONObject(basics.filter { !$0.1.isNull }), changed: nil)
      for write in moved + claims {
        writer.add(write)
      }
    }
    change(entry, as: .history, yields: true) { [held = state.history[entry.recordKey]] writer in
      writer.removeWrites(where: moved.contains)
      if entry.hasTombstone { writer.removeWrites(where: claims.contains) }
      // A goal that was meant for the later run has replaced this one's, which is still held here.
      let hasLaterGoal = sameMachines.contains { $0.field == SyncField.goal }
      if let held, hasLaterGoal, held.start != RunSpan(span.value).start {
        writer.set(SyncField.goal, to: held.goal.json)
      }
    }
    mendSpans(of: newEntry.key)
  }
}

extension LedgerEntry {
  /// The spans that begin only when the run has ended by another. They are not of the same fast.
  fileprivate var spansOfLaterRuns: [Write] {
    let writes = record.writes(to: SyncField.span)
    let areRunningCopies = writes.allSatisfy { write in
      write.stamp.isOfFirstVersion && RunSpan(write.value).stage == .running
    }
    if areRunningCopies {
      // Nothing says which store corrected the start, so they count as two machines' starts.
      let earliest = writes.compactMap { RunSpan($0.value).start }.min()
      return writes.filter { RunSpan($0.value).start != earliest }
    }

    let finished = writes.map { RunSpan($0.value) }.filter(\.hasEnd)
    guard let firstEnd = finished.compactMap(\.end).min(),
      let itsStart = finished.filter({ $0.end == firstEnd }).compactMap(\.start).min()
    else { return [] }
    return writes.filter { write in
      let span = RunSpan(write.value)
      guard let start = span.start, span.stage != .cancelled else { return false }
      return start >= firstEnd && start > itsStart
    }
  }

  /// The copies of a finished run that were still running, from a start that may be a correction.
  fileprivate func runningCopies(startingOtherwiseThan finished: RunSpan) -> [Write] {
    guard let end = finished.end, versionTime == 0, latestCorrection(of: .start) == nil else {
      return []
    }
    return record.writes(to: SyncField.span).filter { write in
      let span = RunSpan(write.value)
      guard write.stamp.isOfFirstVersion, span.stage == .running, let start = span.start else {
        return false
      }
      return start != finished.start && start <= end
    }
  }

  /// The span that stands, with the latest correction of each time.
  fileprivate func combinedSpan(_ shown: RunSpan) -> RunSpan {
    guard shown.stage != .cancelled else {
      // Whoever cancelled it had not seen that it was chosen in a conflict, or that its start was
      // corrected, perhaps for another fast.
      let adjusted = record.writes(to: SyncField.span).last { write in
        let isWanted = write.stamp.isOfEdit || write.stamp.isKept
        return isWanted && RunSpan(write.value).stage == .running
      }
      return adjusted.map { RunSpan($0.value) } ?? shown
    }
    var combined = shown
    for bound in RunSpan.Bound.allCases {
      guard let source = latestCorrection(of: bound) else { continue }
      combined = combined.taking(bound, from: source.span)
    }
    guard let start = combined.start, let end = combined.end else { return combined }
    let paused = combined.json["paused"].int ?? 0
    return end - start >= paused ? combined : shown
  }

  /// The write that last corrected one of the times, and a span that stands with that time.
  fileprivate func latestCorrection(of bound: RunSpan.Bound) -> (write: Write, span: RunSpan)? {
    let spanWrites = record.writes(to: SyncField.span)
    let spans = spanWrites.map { RunSpan($0.value) }.filter { $0.stage != .cancelled }
    var corrections = record.writes(to: bound.correction).compactMap { write in
      let span = spans.last { !write.value.isNull && $0[bound] == write.value }
      return span.map { (write: write, span: $0) }
    }
    // 2.0.0 notes no corrections, but an edit that leaves a run going can only be of its start.
    for write in spanWrites where bound == .start && write.stamp.isOfEdit {
      let span = RunSpan(write.value)
      if span.stage == .running { corrections.append((write, span)) }
    }
    return corrections.max { first, second in first.write.stamp < second.write.stamp }
  }
}
