/// Makes one change to one ledger entry, a field at a time.
struct FieldWriter {
  typealias Write = SyncedRecord.Write

  /// Far more undone changes than a field has. It only ends a search that a bad file could prolong.
  private static let yieldLimit: Int = 100_000

  let entry: LedgerEntry
  let shape: SyncShape
  /// The time now, and the name under which this machine writes.
  let clock: WriteStamp
  /// Whether its writes lose to any edit that they have not seen, as those of an undo must.
  var yields: Bool = false

  /// The time of the record's latest first version.
  private let versionTime: Int
  private var writes: [Write] = []
  private var replacements: [SyncedRecord.Replacement] = []

  /// `versionTime` is for an entry that has only a part of its record's writes.
  init(_ entry: LedgerEntry, as shape: SyncShape, at clock: WriteStamp, versionTime: Int? = nil) {
    self.entry = entry
    self.shape = shape
    self.clock = clock
    self.versionTime = versionTime ?? entry.versionTime
  }

  var change: SyncedRecord { SyncedRecord(writes: writes, replacements: replacements) }

  /// Whether the change touches a field whose value the user chooses.
  var hasEdited: Bool {
    (writes.map(\.field) + replacements.map(\.field)).contains(where: shape.isChosen)
  }

  /// Writes a value in place of those writes that `isReplaced` picks. It outranks the others too.
  mutating func set(
    _ field: String, to value: JSON, yields: Bool? = nil,
    replacing isReplaced: (Write) -> Bool = { _ in true }
  ) {
    let old = entry.record.writes(to: field)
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

  /// Writes a field's value again, in its old place among the writes that it has not seen.
  mutating func rewrite(_ field: String, as value: JSON) {
    let stamp = yieldingStamp(for: field)
    let time = max(stamp.time, entry.record.writes(to: field).last?.stamp.time ?? 0)
    clear(field)
    add(Write(field: field, stamp: WriteStamp(time: time, writer: stamp.writer), value: value))
  }

  /// Writes a run's span again, so that it outlasts a cancel which has not seen it.
  mutating func keepRunning(_ span: JSON) {
    let stamp = yieldingStamp(for: SyncField.span)
    let kept = WriteStamp(time: stamp.time, writer: stamp.writer + WriteStamp.keptMark)
    add(Write(field: SyncField.span, stamp: kept, value: span))
  }

  /// However wrong a clock is or was, an edit comes after all that it knows of.
  private func outrankingStamp(for field: String, leaving left: [Write]) -> WriteStamp {
    let known = stamps(everIn: field) + entry.record.masks.map(\.stamp)
    let latest = max(known.map(\.time).max() ?? 0, versionTime, 0)
    let time = max(clock.time, min(latest, .max - 1) + 1)
    // Replacing this write one day must not also replace an earlier one that is left standing.
    let leavesOwnWrite = left.contains { $0.stamp.writer == clock.writer }
    return WriteStamp(time: time, writer: leavesOwnWrite ? "\(clock.writer).\(time)" : clock.writer)
  }

  /// A stamp that is older than any edit. It needs a new writer, since under this launch's own
  /// name such an early time may have been replaced already.
  func yieldingStamp(for field: String) -> WriteStamp {
    let writers = Set(stamps(everIn: field).map(\.writer))
    func stamp(_ number: Int) -> WriteStamp {
      WriteStamp(
        time: min(versionTime, .max - 1) + 1,
        writer: clock.writer + WriteStamp.yieldMark + String(number))
    }
    // A purge may have masked a writer that this field has had.
    var number = writers.count
    while entry.record.hasReplaced(stamp(number), in: field), number < Self.yieldLimit {
      number += 1
    }
    return stamp(number)
  }

  /// The stamps of a field's writes, whether they stand or have been replaced.
  private func stamps(everIn field: String) -> [WriteStamp] {
    entry.record.writes(to: field).map(\.stamp) + entry.record.replacedStamps(of: field)
  }

  /// Replaces a write that may have yet to arrive.
  mutating func replace(_ stamp: WriteStamp, in field: String) {
    replacements.append(SyncedRecord.Replacement(field: field, stamp: stamp))
  }

  /// Takes away all of a field's writes.
  mutating func clear(_ field: String) {
    replacements += entry.record.writes(to: field).map(\.replacement)
  }

  /// Takes away the writes that `isRemoved` picks, and puts nothing in their place.
  mutating func removeWrites(where isRemoved: (Write) -> Bool) {
    replacements += entry.record.writes.filter(isRemoved).map(\.replacement)
  }
}
