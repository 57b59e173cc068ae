/// Makes one change to one ledger entry, a field at a time.
struct FieldWriter {
  typealias Write = SyncedRecord.Write

  /// How a record has gone.
  enum Removal {
    /// The user removed it.
    case removed
    /// The step that added it was undone.
    case undone
    /// It is not wanted as it is, but what it says stays as a conflict.
    case setAside
  }

  let entry: LedgerEntry
  let shape: SyncShape
  /// The time now, and the name under which this machine writes.
  let clock: WriteStamp
  /// Whether its writes lose to any edit that they have not seen, as those of an undo must.
  var yields: Bool = false

  private let standing: [ExactText: [Write]]
  /// The time of the latest stamp that each field has ever had.
  private var latestTimes: [ExactText: Int] = [:]
  private var writes: [Write] = []
  private var replacements: [SyncedRecord.Replacement] = []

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

  /// Whether the change touches a field whose value the user chooses.
  var hasEdited: Bool {
    (writes.map(\.field) + replacements.map(\.field)).contains(where: shape.isChosen)
  }

  // MARK: Single fields

  /// Writes a value in place of those writes that `isReplaced` picks. It outranks the others too.
  mutating func set(
    _ field: String, to value: JSON, yields: Bool? = nil,
    replacing isReplaced: (Write) -> Bool = { _ in true }
  ) {
    let old = standing[ExactText(field)] ?? []
    let left = old.filter { !isReplaced($0) }
    replacements += old.filter(isReplaced).map(\.replacement)
    let canYield = (yields ?? self.yields) && left.isEmpty
    let stamp = canYield ? yieldingStamp(for: field) : outrankingStamp(for: field, leaving: left)
    writes.append(Write(field: field, stamp: stamp, value: value))
  }

  /// Adds a write that has its stamp already.
  mutating func add(_ write: Write) {
    writes.append(write)
  }

  /// However wrong a clock is or was, an edit comes after all that it knows of.
  private func outrankingStamp(for field: String, leaving left: [Write]) -> WriteStamp {
    let latest = max(latestTimes[ExactText(field)] ?? 0, entry.versionTime)
    let time = max(clock.time, min(latest, .max - 1) + 1)
    // Replacing this write one day must not also replace an earlier one that is left standing.
    let leavesOwnWrite = left.contains { $0.stamp.writer == clock.writer }
    return WriteStamp(time: time, writer: leavesOwnWrite ? "\(clock.writer).\(time)" : clock.writer)
  }

  /// It is older than any edit. Its writer is a new one, since this launch's earlier times are void.
  private func yieldingStamp(for field: String) -> WriteStamp {
    let standingStamps = standing[ExactText(field), default: []].map(\.stamp)
    let writers = Set((standingStamps + entry.record.replacedStamps(of: field)).map(\.writer))
    return WriteStamp(
      time: min(entry.versionTime, .max - 1) + 1,
      writer: clock.writer + WriteStamp.yieldMark + String(writers.count))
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

  /// Makes the entry show `fields`, by writing those that differ.
  ///
  /// With `keepsDisplaced`, the values that it showed stay as a conflict.
  mutating func update(to fields: JSONObject, keepsDisplaced: Bool = false) {
    // What a tombstone still has may be purged elsewhere, so a record that returns is written anew.
    // Its lists are not, since that would bring back an element which another machine has removed.
    let isReturning = entry.hasTombstone || entry.isWaiting
    let wasShown = entry.showsTexts && !entry.isWaiting
    removeWrites { $0.field == SyncField.deleted || $0.field == SyncField.erased }

    let old = entry.standingFields
    let dropped = old.keys.filter { fields[$0] == nil && shape.shows($0) }
    for field in fields.keys + dropped {
      let oldValue = old[field] ?? .null
      let value = fields[field] ?? .null
      let isElement = SyncField.listAndElement(in: field) != nil
      let isText = shape.isText(field)
      let isChanged = value != oldValue
      let wasDropped = entry.hasTombstone && oldValue.isNull && !shape.isKeptWhenDeleted(field)
      if keepsDisplaced, isChanged, shape.isChosen(field), !isText || isElement, !wasDropped {
        set(SyncField.rival(of: field), to: oldValue)
      }

      if field == SyncField.number {
        if oldValue.isNull { set(field, to: value) }
      } else if value.isNull, isElement {
        replacements += standing[ExactText(field), default: []].map(\.replacement)
      } else if isChanged || (isReturning && !value.isNull && !isElement) {
        // A text that the user was not shown stays, as a conflict.
        let seen = wasShown && !keepsDisplaced ? oldValue : .null
        set(field, to: value, yields: yields || entry.isDeleted || !isChanged) { write in
          !isText || [seen, value, .null].contains(write.value)
        }
      }
    }
  }

  /// Leaves a tombstone. A text that the user was not shown stays, as a conflict.
  mutating func delete(_ removal: Removal) {
    guard !entry.hasTombstone else { return }
    set(SyncField.deleted, to: removal == .undone ? SyncField.deletedByUndo : true, yields: false)
    guard removal != .setAside else { return claim(.edited) }

    for shown in entry.standingWrites where !shape.isKeptWhenDeleted(shown.field) {
      if shape.isText(shown.field) {
        dropText(shown)
      } else {
        replacements += standing[ExactText(shown.field), default: []].map(\.replacement)
      }
    }
  }

  /// Takes away a text that the user has seen and discarded.
  mutating func dropText(_ shown: Write) {
    removeWrites { $0.field == shown.field && $0.value == shown.value }
    // A store that joins later may still have this text, which is then no conflict.
    let writer = firstWriter(of: shown.value, in: shown.field)
    let copy = WriteStamp(time: clock.time, writer: writer)
    replacements.append(SyncedRecord.Replacement(field: shown.field, stamp: copy))
  }

  /// Two first versions of a text or of a run's times must not pass for one unless they are.
  private func firstWriter(of value: JSON, in field: String) -> String {
    guard shape.isText(field) || field == SyncField.span else { return WriteStamp.anyone }
    return "\(entry.key) \(value)".digest
  }
}
