// The same fast may be started or added on two machines, or imported from two different files.
extension Transaction {
  /// Makes one record of each two fasts that agree to the minute. The lower id stays.
  mutating func foldDuplicateFasts(among entries: [LedgerEntry]) {
    for entry in entries where SyncShape.of(key: entry.key)?.type == Fast.self {
      guard let fast = state.history[entry.recordKey], fast.isFast else { continue }
      for other in state.duplicates(of: fast) {
        let overlap = FastOverlap(earlier: fast.id, later: other.id)
        guard !state.isAccepted(overlap) else { continue }
        let (kept, duplicate) = overlap.idsInOrder
        fold(state.ledgerEntry(.history, duplicate), into: state.ledgerEntry(.history, kept))
      }
    }
  }

  private mutating func fold(_ duplicate: LedgerEntry, into kept: LedgerEntry) {
    guard duplicate.isRecord, kept.isRecord else { return }
    change(kept, as: .history, yields: true) { writer in
      // Somebody may be removing the kept one just now, in the belief that the other stays.
      writer.claim(.edited)
      writer.takeOverClaims(of: duplicate)
      for field in [SyncField.goal, SyncField.onTimer] where kept.value(of: field).isNull {
        let value = duplicate.value(of: field)
        if !value.isNull { writer.set(field, to: value) }
      }
      writer.takeOverChosenGoals(of: duplicate)
      // If both have a note, the two are a conflict.
      let note = duplicate.value(of: SyncField.note)
      guard !note.isNull else { return }
      let time = min(kept.versionTime, .max - 1) + 1
      let stamp = WriteStamp(time: time, writer: "\(duplicate.key) \(note)".digest + ".folded")
      writer.add(SyncedRecord.Write(field: SyncField.note, stamp: stamp, value: note))
    }
    change(duplicate, as: .history) { writer in
      writer.delete(.removed)
      writer.set(SyncField.foldedInto, to: kept.recordKey.json)
    }
  }

  /// Two starts that count as one fast are shown as the earlier, so that needs the later's goal.
  mutating func shareGoalOfTwinStarts() {
    let running = state.runningFasts
    guard let shown = running.shown else { return }
    let later = running.dropFirst(running.forgotten.count + 1)
    for twin in later where twin.fast.start - shown.start <= RunningFast.sameFastWindow {
      change(state.ledgerEntry(.history, shown.id), as: .history) { writer in
        writer.takeOverChosenGoals(of: twin.entry)
      }
    }
  }
}

extension FieldWriter {
  /// A goal that the user has set on the other run competes as if it had been set on this one.
  fileprivate mutating func takeOverChosenGoals(of other: LedgerEntry) {
    for goal in other.record.writes(to: SyncField.goal) where goal.stamp.isOfEdit {
      let isNews = !SyncedRecord(writes: [goal]).subtracting(entry.record).isEmpty
      if isNews { add(goal) }
    }
  }

  fileprivate mutating func takeOverClaims(of duplicate: LedgerEntry) {
    for claim in duplicate.claims {
      add(claim)
    }
    // A machine has one claim to a record. If that stands for two steps, no one undo may end it.
    let ownClaims = entry.record.writes(to: SyncField.claim)
    let sharesMachine = duplicate.claims.contains { claim in
      ownClaims.contains { $0.stamp.isFromSameMachine(as: claim.stamp) }
    }
    if sharesMachine || entry.claims.isEmpty || duplicate.claims.isEmpty { claimForOthers() }
  }
}

extension State {
  fileprivate func duplicates(of fast: Fast) -> [Fast] {
    let tolerance = Length.minute - 1
    let ends = (fast.end.seconds - tolerance)...(fast.end.seconds + tolerance)
    return history.ordered(by: Fast.fastsByEnd, in: ends).filter { other in
      other.id != fast.id && abs(other.start - fast.start) <= tolerance
        && other.span.overlaps(fast.span)
    }
  }
}
