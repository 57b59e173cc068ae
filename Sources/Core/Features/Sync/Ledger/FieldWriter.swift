/// Makes one change to one ledger entry, a field at a time.
struct FieldWriter {
  typealias Write = SyncedRecord.Write

  /// The writer of first versions, where it does not matter whether two are the same.
  private static let anyone: String = "0"

  let entry: LedgerEntry
  let shape: SyncShape

  private let clock: WriteStamp
  private let standing: [ExactText: [Write]]
  /// The time of the latest stamp that each field has ever had.
  private var latestTimes: [ExactText: Int] = [:]
  private var writes: [Write] = []
  private var replacements: [SyncedRecord.Replacement] = []

  /// `clock` has the time now, and the name under which this machine writes.
  init(_ entry: LedgerEntry, as shape: SyncShape, at clock: WriteStamp) {
    self.entry = entry
    self.shape = shape
    self.clock = clock
    standing = entry.record.writesByField
    for known in entry.record.replacements + entry.record.writes.map(\.replacement) {
      let field = ExactText(known.field)
      latestTimes[field] = max(known.stamp.time, latestTimes[field] ?? .min)
    }
  }

  var change: SyncedRecord { SyncedRecord(writes: writes, replacements: replacements) }

  // MARK: Single fields

  /// Writes a value in place of those writes that `isReplaced` picks. It outranks the others too.
  mutating func set(_ field: String, to value: JSON, replacing isReplaced: (Write) -> Bool) {
    let old = standing[ExactText(field)] ?? []
    replacements += old.filter(isReplaced).map(\.replacement)

    // However wrong a clock is or was, a write comes after all that it knows of.
    let latest = min(latestTimes[ExactText(field)] ?? 0, .max - 1)
    let time = max(clock.time, latest + 1)
    // Replacing this write one day must not also replace an earlier one that is left standing.
    let leavesOwnWrite = old.contains { !isReplaced($0) && $0.stamp.writer == clock.writer }
    let writer = leavesOwnWrite ? "\(clock.writer).\(time)" : clock.writer
    writes.append(Write(field: field, stamp: WriteStamp(time: time, writer: writer), value: value))
  }

  mutating func set(_ field: String, to value: JSON) {
    set(field, to: value) { _ in true }
  }

  /// Takes away the writes that `isRemoved` picks, and puts nothing in their place.
  mutating func removeWrites(where isRemoved: (Write) -> Bool) {
    replacements += entry.record.writes.filter(isRemoved).map(\.replacement)
  }

  // MARK: Whole records

  /// Writes a record of which the ledger has never heard.
  ///
  /// Another machine may come by the same record on its own: from the same file, a cloud copy, a
  /// tap or a repeating to-do. So these stamps depend on the record alone. Whatever has been done
  /// to the record there then holds for this version too.
  mutating func writeFirstVersion(_ fields: JSONObject, changed: Instant?) {
    let time = max(0, changed?.seconds ?? 0) * 1000
    for (field, value) in fields {
      let stamp = WriteStamp(time: time, writer: firstWriter(of: value, in: field))
      writes.append(Write(field: field, stamp: stamp, value: value))
    }
  }

  /// Makes the entry show `fields`, by writing those that differ. Spared texts stay, as conflicts.
  mutating func update(to fields: JSONObject, sparing spared: [Write]) {
    // What a tombstone still has may be purged elsewhere, so a record that returns is written anew.
    let isReturning = entry.isDeleted || entry.isWaiting
    let wasShown = entry.isRecord && !entry.isWaiting
    removeWrites { $0.field == SyncField.deleted }

    let old = JSONObject(entry.standingWrites.map { ($0.field, $0.value) })
    let dropped = old.keys.filter { fields[$0] == nil && shape.shows($0) }
    for field in fields.keys + dropped {
      let oldValue = old[field] ?? .null
      let value = fields[field] ?? .null
      if field == SyncField.number {
        if oldValue.isNull { set(field, to: value) }
      } else if value.isNull, SyncField.listAndElement(in: field) != nil {
        replacements += standing[ExactText(field), default: []].map(\.replacement)
      } else if value != oldValue || (isReturning && !value.isNull) {
        // A text that the user was not shown stays, as a conflict.
        let isText = shape.isText(field)
        let isSpared = spared.contains { $0.field == field }
        let seen = wasShown && !isSpared ? oldValue : .null
        set(field, to: value) { !isText || [seen, value, .null].contains($0.value) }
      }
    }
  }

  /// Leaves a tombstone. A text that is spared, or that the user was not shown, stays as a conflict.
  mutating func delete(byUndo: Bool, sparing spared: [Write]) {
    guard !entry.isDeleted else { return }
    set(SyncField.deleted, to: byUndo ? SyncField.deletedByUndo : true)
    for shown in entry.standingWrites where !shape.isKeptWhenDeleted(shown.field) {
      let all = standing[ExactText(shown.field)] ?? []
      guard shape.isText(shown.field) else {
        replacements += all.map(\.replacement)
        continue
      }
      guard !spared.contains(shown) else { continue }
      replacements += all.filter { $0.value == shown.value }.map(\.replacement)
      // A store that joins later may still have this text, which is then no conflict.
      let writer = firstWriter(of: shown.value, in: shown.field)
      let copy = WriteStamp(time: clock.time, writer: writer)
      replacements.append(SyncedRecord.Replacement(field: shown.field, stamp: copy))
    }
  }

  /// Two first versions of a text or of a run's times must not pass for one unless they are.
  private func firstWriter(of value: JSON, in field: String) -> String {
    guard shape.isText(field) || field == SyncField.span else { return Self.anyone }
    return "\(entry.key) \(value)".digest
  }
}
