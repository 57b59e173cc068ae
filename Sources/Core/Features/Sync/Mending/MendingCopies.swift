// Two stores with no common past can hold different copies of one record, as when one has imported
// the other's export. Each becomes a first version, at the time when that copy was last changed.
// The later copy says how the whole record stood at its time, so it outdates every earlier write.
extension Transaction {
  mutating func mendCopies(in entry: LedgerEntry, as shape: SyncShape) {
    guard entry.hasSeveralCopies, entry.isRecord else { return }
    var writer = FieldWriter(entry, as: shape, at: ownStamp)
    writer.yields = true
    for (field, writes) in entry.record.writesByField where shape.shows(field.text) {
      guard field.text != SyncField.number else { continue }
      writer.dropOutdated(among: writes)
      writer.dropCopyOfReplacedValue(among: writes)
      if !writer.chooseZone(among: writes) { writer.setAsideTie(among: writes) }
    }

    // A part of the later copy may have been dropped by a removal that was then undone.
    var mended = entry
    mended.record = entry.record.merged(with: writer.change)
    guard (try? shape.row(at: entry.key, from: mended.standingWrites)) != nil else { return }
    commit(writer.change, to: entry)
  }

  /// Two copies that were changed in the same second also differ where only one has a value.
  mutating func noteEmptyFieldsOfTies(with incoming: Replica) {
    for row in state.ledger.rows {
      guard let record = incoming[row.key], let shape = SyncShape.of(key: row.key) else { continue }
      let entry = row.entry
      guard entry.versionTime > 0 else { continue }
      let theirs = LedgerEntry(key: entry.key, record: record)
      guard theirs.versionTime == entry.versionTime, !theirs.isDeleted else { continue }
      let stamp = WriteStamp(time: entry.versionTime, writer: WriteStamp.anyone)
      let oneSided = entry.firstWrites(unknownTo: theirs) + theirs.firstWrites(unknownTo: entry)
      change(entry, as: shape) { writer in
        for write in oneSided where write.stamp == stamp && shape.isChosen(write.field) {
          // An element of a list cannot be null, so the record gets both copies' elements.
          guard SyncField.listAndElement(in: write.field) == nil else { continue }
          writer.add(SyncedRecord.Write(field: write.field, stamp: stamp, value: .null))
        }
      }
    }
  }
}

extension LedgerEntry {
  /// Whether it has first versions from different times, or two from one time that differ.
  fileprivate var hasSeveralCopies: Bool {
    let time = versionTime
    let hasEarlierWrite = record.writes.contains { $0.stamp.time < time }
    let hasTwoValues = zip(record.writes, record.writes.dropFirst()).contains { first, second in
      first.field == second.field && first.stamp.isOfFirstVersion
    }
    return hasEarlierWrite || hasTwoValues
  }

  fileprivate func firstWrites(unknownTo other: LedgerEntry) -> [Write] {
    record.writes.filter { write in
      other.record.writes(to: write.field).isEmpty
        && other.record.replacedStamps(of: write.field).isEmpty
    }
  }
}

// Each of these is given all the writes that stand for one field, the latest last.
extension FieldWriter {
  /// Drops the values from before the later copy. One that it may not have seen is a conflict.
  fileprivate mutating func dropOutdated(among writes: [Write]) {
    let time = entry.versionTime
    guard let field = writes.first?.field else { return }
    let latest = writes.last { $0.stamp.time >= time && !$0.isSpanWithoutEnd }
    let wasInLaterCopy = entry.record.replacedStamps(of: field).contains { stamp in
      stamp.isOfFirstVersion && stamp.time >= time
    }
    guard latest != nil || !wasInLaterCopy else { return }

    for write in writes where write.stamp.time < time && !write.isSpanWithoutEnd {
      guard !write.value.meansTheSame(as: latest?.value ?? .null) else { continue }
      let isText = shape.isText(field) && !write.value.isNull
      // A copy that was never changed has nothing of its own. Any other's text may be.
      let mayBeUnseen = isText ? write.stamp.time > 0 : !write.stamp.isOfFirstVersion
      if isText, mayBeUnseen, SyncField.listAndElement(in: field) == nil {
        // Two writes to a text are a conflict as they stand, so the later copy needs one too.
        if latest == nil {
          add(Write(field: field, stamp: yieldingStamp(for: field), value: .null))
        }
        continue
      }

      removeWrites { $0 == write }
      let losesToCopy = latest?.stamp.isOfFirstVersion ?? true
      if mayBeUnseen, losesToCopy, shape.isChosen(field) { setAside(write) }
    }
  }

  /// Drops a copy's text or tag if an edit that came after that copy has replaced the very same.
  fileprivate mutating func dropCopyOfReplacedValue(among writes: [Write]) {
    guard let latest = writes.last else { return }
    let replaced = entry.record.replacedStamps(of: latest.field)
    if SyncField.listAndElement(in: latest.field) != nil {
      // Removing an element leaves no write, so only the record says when that was.
      let lastChange = entry.record.writes(to: SyncField.altered).last?.stamp
      let isEditedSince = lastChange?.isOfEdit == true
      let isOnlyInCopies = writes.allSatisfy(\.stamp.isOfFirstVersion)
      guard isEditedSince, isOnlyInCopies, !replaced.isEmpty else { return }
      removeWrites(where: writes.contains)
    } else if shape.isText(latest.field), latest.stamp.isOfEdit {
      // A first version's writer is the digest of its text.
      removeWrites { write in
        writes.contains(write) && write.stamp.isOfFirstVersion
          && replaced.contains { $0.writer == write.stamp.writer }
      }
    }
  }

  /// Of two copies from the same time neither is the later, so the one not shown is a conflict.
  fileprivate mutating func setAsideTie(among writes: [Write]) {
    let tied = writes.filter { $0.stamp.time >= entry.versionTime }
    guard let field = tied.first?.field, tied.allSatisfy(\.stamp.isOfFirstVersion),
      shape.isChosen(field), !shape.isText(field)
    else { return }
    // Two machines have stopped the stopwatch. As with a fast, the earlier end stands.
    let isTracked = entry.value(of: SyncField.member("timer")) == GoalTimer.track.json
    if field == SyncField.span, isTracked, entry.versionTime == 0 { return }
    let shown = tied.count == writes.count ? entry.value(of: field) : tied[tied.count - 1].value
    let others = tied.filter { !$0.isSpanWithoutEnd && !$0.value.meansTheSame(as: shown) }
    guard !others.isEmpty else { return }
    // Their stamps may be the same, so they can only be replaced together.
    set(field, to: shown)
    for write in others {
      setAside(write)
    }
  }

  /// The write keeps its stamp, so that every machine sets aside the same.
  mutating func setAside(_ write: Write) {
    add(Write(field: SyncField.rival(of: write.field), stamp: write.stamp, value: write.value))
  }
}

extension SyncedRecord.Write {
  /// A finish outranks those, whatever their times, so `MendingSpans.swift` deals with them.
  fileprivate var isSpanWithoutEnd: Bool { field == SyncField.span && !RunSpan(value).hasEnd }
}

extension JSON {
  /// The members of a field that say nothing of the user's choice.
  private static let incidentalMembers: [String] = [
    "offset", "startOffset", "endOffset", "corrected", "completedAt",
  ]

  fileprivate func meansTheSame(as other: JSON) -> Bool {
    guard object != nil, other.object != nil else { return self == other }
    let essentials = [self, other].map { value in
      Self.incidentalMembers.reduce(value) { rest, member in rest.with(member, nil) }
    }
    return essentials[0] == essentials[1]
  }
}
