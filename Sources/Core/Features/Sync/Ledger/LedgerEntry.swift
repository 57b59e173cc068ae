/// All that this machine knows of one record that travels. The ledger is all of these.
///
/// From setup until a wipe, the state's records are what the ledger shows. A change here is
/// recorded in it (`Recording.swift`), and what a merge brings is shown (`Showing.swift`).
/// Entries stay, so that a deleted record cannot come back with an old file. Only a removed tag's
/// goes, with a purge (``ErasedTags``). The state keeps each as a ``LedgerRow``.
struct LedgerEntry: Equatable {
  typealias Write = SyncedRecord.Write

  let key: String
  var record: SyncedRecord = SyncedRecord()
  /// The number that the record had here when it last left the state.
  var formerNumber: Int?
  /// Whether it makes no valid record: a file has yet to arrive, or a later release wrote it.
  var isWaiting: Bool = false

  /// The record's key within its kind.
  var recordKey: String { key.halves(at: "/")?.after ?? "" }
  var isDeleted: Bool { hasTombstone || isWithdrawn }

  var hasTombstone: Bool {
    record.writes.contains { $0.field == SyncField.deleted || $0.field == SyncField.erased }
  }

  /// The tombstones that a removal left, as against an undo.
  var removals: [Write] {
    record.writes(to: SyncField.deleted).filter { $0.value != SyncField.deletedByUndo }
  }

  /// The time of its latest first version, which is when that copy had last been changed.
  var versionTime: Int {
    record.writes.lazy.filter { $0.stamp.writer == WriteStamp.anyone }.map(\.stamp.time).max() ?? 0
  }

  /// The value that stands for each field.
  var standingFields: JSONObject { JSONObject(standingWrites.map { ($0.field, $0.value) }) }

  /// The write that stands for each field.
  var standingWrites: [Write] {
    var standing: [Write] = []
    for write in record.writes {
      guard let earlier = standing.last, earlier.field.isSame(as: write.field) else {
        standing.append(write)
        continue
      }
      standing[standing.count - 1] = Self.standing(earlier, write)
    }
    return standing
  }

  /// Of two writes to one field, the later stands. Only a run's span has a rule of its own.
  private static func standing(_ earlier: Write, _ later: Write) -> Write {
    let isSpan = earlier.field == SyncField.span
    return isSpan && RunSpan(earlier.value).outranks(RunSpan(later.value)) ? earlier : later
  }

  func value(of field: String) -> JSON {
    let writes = record.writes(to: field)
    guard let first = writes.first else { return .null }
    return writes.dropFirst().reduce(first, Self.standing).value
  }

  // MARK: Runs

  /// `nil` for a record that is no run.
  var span: RunSpan? {
    let json = value(of: SyncField.span)
    return json.isNull ? nil : RunSpan(json)
  }

  var isRunning: Bool { span?.stage == .running && !isDeleted }
  /// Whether it is a fast that was still running when a later one began.
  var isUnfinished: Bool { span?.isUnfinished == true && !isDeleted }
  var isOnTimer: Bool { value(of: SyncField.onTimer) == true && isRecord }

  /// Whether it is to be among the state's records, as a run is only once it has finished.
  var isRecord: Bool { !isDeleted && span?.hasEnd ?? true }

  // MARK: Conflicts

  /// Whether its texts are on a record or on a run that is yet to end.
  var showsTexts: Bool { isRecord || isRunning || isUnfinished }

  var hasConflict: Bool { !hiddenTexts.isEmpty || hasHiddenValues || isUnfinished }

  /// Texts that stand and are not shown: another write won, or the record has gone.
  var hiddenTexts: [Write] {
    let showsTexts = showsTexts
    let hasRivals = zip(record.writes, record.writes.dropFirst()).contains { first, second in
      first.field == second.field && first.field != SyncField.claim
    }
    // A withdrawn record keeps its fields, in case that another machine turns out to claim it.
    let isOnlyWithdrawn = !showsTexts && isWithdrawn && !hasTombstone
    guard hasRivals || !showsTexts, !isOnlyWithdrawn, let shape = SyncShape.of(key: key) else {
      return []
    }

    var hidden: [Write] = []
    // Another copy's texts are a part of its conflict only while the record is there.
    let writes = showsTexts ? record.writes : record.writes + rivals
    for write in writes.reversed() where shape.isText(write.field) && !write.value.isNull {
      let isShown = showsTexts && write.value == value(of: write.field)
      let isListed = hidden.contains { $0.field == write.field && $0.value == write.value }
      if !isShown, !isListed { hidden.append(write) }
    }
    // A text that was only kept, to bring the record back with, adds nothing to another's conflict.
    let edited = hidden.filter { !$0.stamp.isKept }
    return edited.isEmpty ? hidden : edited
  }
}

extension State {
  /// The entry for a record, or an empty one.
  func ledgerEntry(_ shape: SyncShape, _ key: String) -> LedgerEntry {
    let ledgerKey = shape.ledgerKey(for: key)
    return ledger[ledgerKey] ?? LedgerEntry(key: ledgerKey)
  }

  /// The fields of an entry's record as this store shows it, if it does.
  func heldFields(of entry: LedgerEntry) -> JSONObject? {
    guard let shape = SyncShape.of(key: entry.key), shape.type != GoalTimer.self else { return nil }
    if shape.type == Fast.self, fast.isActive, fast.run == entry.recordKey { return fast.runFields }
    let isTag = shape.type == Tag.self
    let key = isTag ? entry.value(of: SyncField.name).string : entry.recordKey
    guard let key, let row = table(shape.type).row(key) else { return nil }
    return shape.fields(of: row.json)
  }
}
