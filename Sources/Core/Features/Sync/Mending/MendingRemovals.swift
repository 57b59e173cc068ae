// A removal or an undo reaches only as far as its author had seen.
extension Transaction {
  /// A tombstone has dropped the record's text, so only a machine that shows it can mend this.
  mutating func mendRemoval(of entry: LedgerEntry, as shape: SyncShape) {
    guard entry.hasTombstone else { return refillIfPurged(entry, as: shape) }
    guard !entry.claims.isEmpty, let held = state.heldFields(of: entry) else { return }
    if entry.removals.isEmpty {
      revive(entry, from: held, as: shape)
    } else if let edit = entry.editsUnseenByRemoval.last {
      keepText(of: entry, from: held, for: edit, as: shape)
    }
  }

  /// This machine brought a record back while another purged its tombstone, tags and all.
  private mutating func refillIfPurged(_ entry: LedgerEntry, as shape: SyncShape) {
    guard !shape.lists.isEmpty, entry.value(of: SyncField.number).isNull,
      entry.claims.contains(where: { $0.stamp.isFromSameMachine(as: ownStamp) }),
      let held = state.heldFields(of: entry)
    else { return }
    // A run has no number while it goes on, or if a merge has made it. A purge also takes its timer.
    guard entry.value(of: SyncField.member("timer")).isNull else { return }
    revive(entry, from: held, as: shape)
  }

  /// Writes what the ledger has lost of a record that a machine still claims.
  private mutating func revive(_ entry: LedgerEntry, from held: JSONObject, as shape: SyncShape) {
    change(entry, as: shape, yields: true) { writer in
      writer.update(to: entry.fields(completedFrom: held, as: shape))
    }
  }

  /// The record stays removed, and its conflict needs the text to bring it back.
  private mutating func keepText(
    of entry: LedgerEntry, from held: JSONObject, for edit: SyncedRecord.Write, as shape: SyncShape
  ) {
    let stamp = WriteStamp(time: edit.stamp.time, writer: edit.stamp.writer + WriteStamp.keptMark)
    change(entry, as: shape) { writer in
      for field in shape.texts.map(SyncField.member) where entry.record.writes(to: field).isEmpty {
        guard let text = held[field] else { continue }
        writer.add(SyncedRecord.Write(field: field, stamp: stamp, value: text))
      }
    }
  }
}

extension LedgerEntry {
  /// The writes that show that a machine changed the record unaware of its removal.
  var editsUnseenByRemoval: [Write] {
    guard hasTombstone else { return [] }
    let edits = claims.filter { Claim($0.value) == .edited }
    // A removal replaces the time of the last change that it has seen. A store that joins has no
    // claims from before, so there only that time tells.
    let lastSeen = record.replacedStamps(of: SyncField.altered).map(\.time).max() ?? 0
    let laterChanges = record.writes(to: SyncField.altered).filter { write in
      guard write.stamp.isOfFirstVersion else { return write.stamp.isOfEdit && !claims.isEmpty }
      return write.stamp.time > lastSeen
    }
    return laterChanges + edits
  }

  /// The fields that a tombstone has, and from `held` those that it has dropped.
  func fields(completedFrom held: JSONObject, as shape: SyncShape) -> JSONObject {
    // A purge leaves no field that says what the record is. Until then, a kept field that is
    // missing was cleared.
    let isPurged = value(of: SyncField.number).isNull && value(of: SyncField.member("timer")).isNull
    var fields = JSONObject()
    for (field, value) in held where isPurged || !shape.isKeptWhenDeleted(field) {
      fields[field] = value
    }
    for write in standingWrites where shape.shows(write.field) {
      fields[write.field] = write.value.isNull ? nil : write.value
    }
    return fields
  }
}
