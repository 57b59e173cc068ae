// A run's start and end are in one field, and have to merge apart.
extension Transaction {
  /// Makes one run, or two, of the spans that machines have written unaware of each other.
  mutating func mendSpans(of key: String) {
    guard let entry = state.ledger[key], entry.record.writes(to: SyncField.span).count > 1 else {
      return
    }
    for write in entry.withoutCombinedSpans.spansOfLaterRuns {
      splitOff(write, from: key)
    }
    guard let rest = state.ledger[key], let standing = rest.withoutCombinedSpans.span else {
      return
    }
    if standing.stage == .cancelled {
      reviveIfWanted(rest)
    } else {
      combineSpans(of: rest, into: standing)
    }
  }

  /// Whoever cancelled a fast had not seen that it was chosen in a conflict, or that its start was
  /// corrected, perhaps for another fast.
  private mutating func reviveIfWanted(_ entry: LedgerEntry) {
    let wanted = entry.record.writes(to: SyncField.span).last { write in
      (write.stamp.isOfEdit || write.stamp.isKept) && RunSpan(write.value).stage == .running
    }
    change(entry, as: .history, yields: true) { writer in
      guard let wanted else { return writer.removeWrites(where: \.stamp.isCombined) }
      writer.clear(SyncField.span)
      writer.keepRunning(wanted.value)
      // The span that had the correction is replaced now, so this has to say so.
      guard wanted.stamp.isOfEdit else { return }
      let start = RunSpan(wanted.value)[.start]
      writer.add(.init(field: SyncField.correctedStart, stamp: wanted.stamp, value: start))
    }
  }

  /// The spans that it is made from stay, so that it can be made anew if one is taken back.
  private mutating func combineSpans(of entry: LedgerEntry, into standing: RunSpan) {
    let sources = entry.withoutCombinedSpans
    var combined = sources.combinedSpan(standing)
    change(entry, as: .history) { writer in
      for copy in sources.runningCopies(startingOtherwiseThan: combined) {
        let rival = combined.taking(.start, from: RunSpan(copy.value))
        writer.setAside(.init(field: SyncField.span, stamp: copy.stamp, value: rival.json))
      }
      guard entry.span?.hasSameTimes(as: combined) == false else { return }
      writer.removeWrites(where: \.stamp.isCombined)
      guard !standing.hasSameTimes(as: combined) else { return }

      // It has to outrank the others, also on a machine that does not mend.
      if combined.hasEnd { combined = combined.asCorrected }
      let latest = entry.record.writes(to: SyncField.span).map(\.stamp.time).max() ?? 0
      let name = writer.yieldingStamp(for: SyncField.span).writer + WriteStamp.combinedMark
      let stamp = WriteStamp(time: min(latest, .max - 1) + 1, writer: name)
      writer.add(.init(field: SyncField.span, stamp: stamp, value: combined.json))
    }
  }

  /// Moves a span that shares no time with the run, and what was written with it, to a new run.
  private mutating func splitOff(_ span: SyncedRecord.Write, from key: String) {
    guard let entry = state.ledger[key] else { return }
    let sameMachines = entry.record.writes.filter { write in
      span.stamp.isOfEdit && write.stamp.isFromSameMachine(as: span.stamp) && !write.value.isNull
    }
    let moved =
      [span] + sameMachines.filter { [SyncField.note, SyncField.onTimer].contains($0.field) }
    let claims = sameMachines.filter { $0.field == SyncField.claim }
    let tags = entry.standingFields.keys.filter { SyncField.listAndElement(in: $0)?.list == "tags" }
    let sharedFields = ["timer", "goal", "todo"].map(SyncField.member) + tags
    let basics = sharedFields.map { field in (field, entry.value(of: field)) }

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
  /// The entry as users have written it.
  fileprivate var withoutCombinedSpans: LedgerEntry {
    let writes = record.writes.filter { !$0.stamp.isCombined }
    return LedgerEntry(key: key, record: SyncedRecord(writes: writes))
  }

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
      guard let start = span.start else { return false }
      // A file that is imported in two zones gives a run twice, up to a day apart.
      let isFromSameRow = finished.contains { other in
        guard other.end == firstEnd, let times = ClockTimes(other.json) else { return false }
        return ClockTimes(span.json)?.areFromSameRow(as: times) ?? false
      }
      return start >= firstEnd && start > itsStart && !isFromSameRow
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
    var combined = shown
    // Correcting a start repeats the end, which may have been taken back and given anew meanwhile.
    if record.writes(to: SyncField.withdrawnEnd).contains(where: { $0.value == shown[.end] }) {
      let spans = record.writes(to: SyncField.span).map { RunSpan($0.value) }
      let newFinish = spans.last { $0.hasEnd && $0[.end] != shown[.end] }
      if let newFinish, shown.stage == .corrected {
        combined = combined.taking(.end, from: newFinish)
      }
    }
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
    let spans = spanWrites.map { RunSpan($0.value) }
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
