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

  /// One writer of one field.
  private struct Origin: Hashable {
    let field: ExactText
    let writer: String

    init(_ field: String, _ stamp: WriteStamp) {
      self.field = ExactText(field)
      writer = stamp.writer
    }
  }

  /// By field, and within a field by stamp.
  private(set) var writes: [Write] = []
  /// The time up to which each origin's writes are replaced. It is kept for good, and holds no text.
  private var replacedUntil: [Origin: Int] = [:]
  /// Those of the replacements that are masked, in order. Most records have none.
  private(set) var masks: [Replacement] = []

  init(writes: [Write] = [], replacements: [Replacement] = []) {
    for replacement in replacements {
      let origin = Origin(replacement.field, replacement.stamp)
      replacedUntil[origin] = max(replacement.stamp.time, replacedUntil[origin] ?? .min)
    }
    if replacements.contains(where: \.isMasked) { dropReplacementsUnderMasks() }
    for write in writes.sorted(by: Write.areInOrder) where !hasReplaced(write) {
      if write != self.writes.last { self.writes.append(write) }
    }
  }

  var isEmpty: Bool { writes.isEmpty && replacedUntil.isEmpty }

  /// In no particular order.
  var replacements: [Replacement] {
    replacedUntil.map { origin, time in
      Replacement(field: origin.field.text, stamp: WriteStamp(time: time, writer: origin.writer))
    }
  }

  /// Each field's writes, the latest last.
  var writesByField: [ExactText: [Write]] {
    Dictionary(grouping: writes) { write in ExactText(write.field) }
  }

  /// One field's writes, the latest last.
  func writes(to field: String) -> [Write] {
    writes.filter { $0.field.isSame(as: field) }
  }

  /// The stamps of one field's writes that have been replaced, one for each writer.
  func replacedStamps(of field: String) -> [WriteStamp] {
    replacements.filter { $0.field.isSame(as: field) }.map(\.stamp)
  }

  /// All that either knows.
  func merged(with other: SyncedRecord) -> SyncedRecord {
    SyncedRecord(writes: writes + other.writes, replacements: replacements + other.replacements)
  }

  /// The part of this that would be news to `other`.
  func subtracting(_ other: SyncedRecord) -> SyncedRecord {
    guard self != other else { return SyncedRecord() }
    let othersWrites = other.writesByField
    let newWrites = writes.filter { write in
      let isKnown = othersWrites[ExactText(write.field), default: []].contains(write)
      return !isKnown && !other.hasReplaced(write)
    }
    let newReplacements = replacements.filter { !other.hasReplaced($0.stamp, in: $0.field) }
    return SyncedRecord(writes: newWrites, replacements: newReplacements)
  }

  private func hasReplaced(_ write: Write) -> Bool {
    hasReplaced(write.stamp, in: write.field)
  }

  func hasReplaced(_ stamp: WriteStamp, in field: String) -> Bool {
    if let time = replacedUntil[Origin(field, stamp)], stamp.time <= time { return true }
    return masks.contains { $0.covers(Replacement(field: field, stamp: stamp)) }
  }

  /// So a digest that has been masked does not come back with another machine's files.
  private mutating func dropReplacementsUnderMasks() {
    let all = replacements
    let masked = all.filter(\.isMasked)
    for replacement in all {
      if masked.contains(where: { $0 != replacement && $0.covers(replacement) }) {
        replacedUntil[Origin(replacement.field, replacement.stamp)] = nil
      } else if replacement.isMasked {
        masks.append(replacement)
      }
    }
    masks.sort { first, second in (first.field, first.stamp) < (second.field, second.stamp) }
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
