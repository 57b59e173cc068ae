/// All that is known of one record's fields, on whichever machine they were written.
///
/// It is two sets: the writes that stand, and the stamps of those that were replaced. A merge
/// joins both sets, and drops the writes that are now known to be replaced. So it is commutative,
/// associative and idempotent, and needs to know nothing of kinds or fields.
///
/// A field has more than one write only if they were made without knowledge of each other.
/// A change, or any other part of a record, is a `SyncedRecord` too.
struct SyncedRecord: Equatable, Sendable {
  struct Write: Equatable, Sendable {
    let field: String
    let stamp: WriteStamp
    let value: JSON
  }

  /// Says that a writer's writes to a field have been replaced, up to and including this stamp.
  ///
  /// A purge masks the digests in one, which then stands for every field and writer that it fits.
  struct Replacement: Equatable, Sendable {
    let field: String
    let stamp: WriteStamp
  }

  /// By field, and within a field by stamp.
  private(set) var writes: [Write] = []
  /// By field and writer, with only the latest of each. They are kept for good, and hold no text.
  private(set) var replacements: [Replacement] = []
  /// Those of the replacements that are masked. Most records have none.
  private(set) var masks: [Replacement] = []

  init(writes: [Write] = [], replacements: [Replacement] = []) {
    self.replacements = replacements.sorted(by: Replacement.areInOrder)
    self.replacements.removeRepeats { latest, other in latest.hasSameOrigin(as: other) }
    if replacements.contains(where: \.isMasked) { dropReplacementsUnderMasks() }

    var standing = writes.filter { write in !hasReplaced(write) }
    standing.sort(by: Write.areInOrder)
    standing.removeRepeats(by: ==)
    self.writes = standing
  }

  var isEmpty: Bool { writes.isEmpty && replacements.isEmpty }

  /// The fields that it says anything of, each once.
  var fields: [String] {
    var names = writes.map(\.field) + replacements.map(\.field)
    names.sort { first, second in first.order(against: second) < 0 }
    names.removeRepeats { first, second in first.isSame(as: second) }
    return names
  }

  /// Each field's writes, the latest last.
  var writesByField: [ExactText: [Write]] {
    Dictionary(grouping: writes) { write in ExactText(write.field) }
  }

  /// One field's writes, the latest last.
  func writes(to field: String) -> [Write] {
    Array(writes.run { write in write.field.order(against: field) })
  }

  /// The stamps of one field's writes that have been replaced, one for each writer.
  func replacedStamps(of field: String) -> [WriteStamp] {
    replacements(of: field).map(\.stamp)
  }

  /// What it says of these fields.
  func part(in fields: [String]) -> SyncedRecord {
    SyncedRecord(
      writes: fields.flatMap(writes(to:)), replacements: fields.flatMap(replacements(of:)))
  }

  /// All that either knows.
  func merged(with other: SyncedRecord) -> SyncedRecord {
    guard !isEmpty, self != other else { return other }
    return SyncedRecord(
      writes: writes + other.writes, replacements: replacements + other.replacements)
  }

  /// The part of this that would be news to `other`.
  func subtracting(_ other: SyncedRecord) -> SyncedRecord {
    guard self != other else { return SyncedRecord() }
    let newWrites = writes.filter { write in
      let isKnown = other.writes(to: write.field).contains(write)
      return !isKnown && !other.hasReplaced(write)
    }
    let newReplacements = replacements.filter { !other.hasReplaced($0.stamp, in: $0.field) }
    return SyncedRecord(writes: newWrites, replacements: newReplacements)
  }

  private func hasReplaced(_ write: Write) -> Bool {
    hasReplaced(write.stamp, in: write.field)
  }

  func hasReplaced(_ stamp: WriteStamp, in field: String) -> Bool {
    let wanted = Replacement(field: field, stamp: stamp)
    let latest = replacements.run { known in known.order(byOriginAgainst: wanted) }.first
    if let latest, stamp.time <= latest.stamp.time { return true }
    return masks.contains { $0.covers(wanted) }
  }

  private func replacements(of field: String) -> ArraySlice<Replacement> {
    replacements.run { replacement in replacement.field.order(against: field) }
  }

  /// So a digest that has been masked does not come back with another machine's files.
  private mutating func dropReplacementsUnderMasks() {
    let masked = replacements.filter(\.isMasked)
    replacements.removeAll { replacement in
      masked.contains { mask in mask != replacement && mask.covers(replacement) }
    }
    masks = replacements.filter(\.isMasked)
  }
}

extension SyncedRecord.Replacement {
  /// Compares by field, and then by writer.
  fileprivate func order(byOriginAgainst other: Self) -> Int {
    let fieldOrder = field.order(against: other.field)
    return fieldOrder == 0 ? stamp.writer.order(against: other.stamp.writer) : fieldOrder
  }

  fileprivate func hasSameOrigin(as other: Self) -> Bool {
    order(byOriginAgainst: other) == 0
  }

  /// Of one writer's, the latest comes first.
  fileprivate static func areInOrder(_ first: Self, _ second: Self) -> Bool {
    let order = first.order(byOriginAgainst: second)
    return order == 0 ? first.stamp.time > second.stamp.time : order < 0
  }
}

extension SyncedRecord.Write {
  var replacement: SyncedRecord.Replacement {
    SyncedRecord.Replacement(field: field, stamp: stamp)
  }

  /// Even two writes with one stamp are in the same order on every machine.
  fileprivate static func areInOrder(_ first: Self, _ second: Self) -> Bool {
    let fieldOrder = first.field.order(against: second.field)
    guard fieldOrder == 0 else { return fieldOrder < 0 }
    guard first.stamp == second.stamp else { return first.stamp < second.stamp }
    return first.value.bytes.lexicographicallyPrecedes(second.value.bytes)
  }
}
