/// Values other than texts that a merge has set aside: those of another copy of the record, or
/// those that a machine gave it unaware of its removal.
struct HiddenValues {
  let entry: LedgerEntry
  let shape: SyncShape

  var id: String { "\(entry.key) values".conflictID }

  /// The record as it would be with these values, if that is valid.
  var otherVersion: (any Row)? {
    var fields = entry.standingFields
    for write in entry.rivals {
      fields[write.field] = write.value.isNull ? nil : write.value
    }
    return try? shape.row(at: entry.key, fields: fields)
  }

  /// What says who wrote these values, and when.
  var latestWrite: SyncedRecord.Write? {
    (entry.rivals + entry.editsUnseenByRemoval).max { first, second in first.stamp < second.stamp }
  }
}

extension LedgerEntry {
  /// Another copy's values that differ from those shown, under the names of their own fields.
  var rivals: [Write] {
    guard record.writes.contains(where: { SyncField.field(rivalledBy: $0.field) != nil }) else {
      return []
    }
    // Of several for one field, the next one shows when the user has chosen.
    let all = record.writes.compactMap { write in
      SyncField.field(rivalledBy: write.field).map { field in
        Write(field: field, stamp: write.stamp, value: write.value)
      }
    }
    let differing = all.filter { $0.value != value(of: $0.field) }
    return differing.filter { write in differing.last { $0.field == write.field } == write }
  }

  /// A removed record whose text is a conflict needs no second one: the text brings all of it back.
  var hasHiddenValues: Bool {
    guard hasTombstone else { return !rivals.isEmpty && isRecord }
    guard !editsUnseenByRemoval.isEmpty, hiddenTexts.isEmpty else { return false }
    return span?.stage != .cancelled && SyncShape.of(key: key)?.type is any Numbered.Type
  }
}

extension State {
  var hiddenValues: [HiddenValues] {
    ledger.ordered(by: LedgerRow.inConflict).filter(\.hasHiddenValues).compactMap { entry in
      SyncShape.of(key: entry.key).map { HiddenValues(entry: entry, shape: $0) }
    }
  }

  /// The fasts that were still running when a later one began, each as a record of no length.
  var unfinishedFasts: [Fast] {
    ledger.ordered(by: LedgerRow.inConflict).filter(\.isUnfinished).compactMap(\.openFast)
  }
}
