extension State {
  var hiddenTexts: [HiddenText] {
    ledger.ordered(by: LedgerRow.inConflict).flatMap { entry -> [HiddenText] in
      guard let shape = SyncShape.of(key: entry.key) else { return [] }
      return entry.hiddenTexts.map { HiddenText(entry: entry, shape: shape, write: $0) }
    }
  }

  var syncConflicts: [SyncConflict] {
    guard link(.active) != nil else { return [] }
    return conflictsOverHiddenContent + unfinishedFasts.map(conflict(overUnfinished:))
      + openOverlaps.map(conflict(over:))
  }

  /// The conflicts whose other version a purge would erase, also after a leave.
  package var conflictsOverHiddenContent: [SyncConflict] {
    hiddenTexts.map(conflict(over:)) + hiddenValues.map(conflict(over:))
  }

  var conflictCount: Int {
    guard link(.active) != nil else { return 0 }
    return hiddenTexts.count + hiddenValues.count + unfinishedFasts.count + openOverlaps.count
  }

  private func conflict(over hidden: HiddenText) -> SyncConflict {
    let entry = hidden.entry
    var conflict = conflict(hidden.id, over: entry, as: hidden.shape)
    conflict.field = hidden.member
    if hidden.write.field == SyncField.note {
      conflict.label =
        (try? hidden.shape.row(at: entry.key, fields: entry.standingFields))?
        .numbered?.label
    }
    conflict.other = version(of: hidden.write, text: hidden.write.value.string)
    if entry.showsTexts, let shown = entry.record.writes(to: hidden.write.field).last {
      conflict.current = version(of: shown, text: shown.value.string)
    }
    return conflict
  }

  private func conflict(over hidden: HiddenValues) -> SyncConflict {
    var conflict = conflict(hidden.id, over: hidden.entry, as: hidden.shape)
    let other = hidden.otherVersion
    var otherText = other?.numbered?.label
    if let other, let current = table(hidden.shape.type).row(hidden.entry.recordKey) {
      conflict.current.text = current.values(differingFrom: other)
      otherText = other.values(differingFrom: current)
    }
    if let write = hidden.latestWrite { conflict.other = version(of: write, text: otherText) }
    return conflict
  }

  private func conflict(overUnfinished fast: Fast) -> SyncConflict {
    var conflict = SyncConflict(
      id: fast.unfinishedID, reason: .unfinished, kind: Fast.kind, record: fast.id)
    let note = fast.note.map { ", with the note: \($0)" } ?? ""
    conflict.other = SyncConflict.Version(
      text: "Started \(fast.localStart.dayAndMinute)\(note)", record: fast.id, start: fast.start)
    return conflict
  }

  /// What any conflict over one record says. If that is gone, its removal is the current version.
  private func conflict(_ id: String, over entry: LedgerEntry, as shape: SyncShape) -> SyncConflict
  {
    var conflict = SyncConflict(
      id: id, reason: entry.showsTexts ? .edited : .deleted, kind: shape.type.kind,
      record: entry.recordKey)
    conflict.number =
      table(shape.type).row(entry.recordKey)?.json["number"].int ?? entry.formerNumber
    let removals = entry.record.writes(to: entry.isDeleted ? SyncField.deleted : SyncField.span)
    if !entry.showsTexts, let removal = removals.last {
      conflict.current = version(of: removal, text: nil)
    }
    return conflict
  }

  private func version(of write: SyncedRecord.Write, text: String?) -> SyncConflict.Version {
    var version = SyncConflict.Version(text: text)
    let machine = records(Machine.self).first { $0.isBehind(writer: write.stamp.writer) }
    version.machine = machine.map(shownName)
    // Any other stamp only orders the write, and is not the time when it was made.
    let isDated = write.stamp.isOfEdit || write.stamp.isKept
    let seconds = write.stamp.time / 1000
    if isDated, seconds > 0 { version.at = Instant(seconds: seconds) }
    return version
  }

  private func conflict(over overlap: FastOverlap) -> SyncConflict {
    var conflict = SyncConflict(
      id: overlap.id, reason: .overlap, kind: Fast.kind, record: overlap.earlier)
    conflict.current = version(ofRun: overlap.earlier)
    conflict.other = version(ofRun: overlap.later)
    conflict.number = conflict.current.number
    return conflict
  }

  private func version(ofRun id: String) -> SyncConflict.Version {
    if let record = history[id] {
      return SyncConflict.Version(text: record.label, record: id, number: record.number)
    }
    let since = fast.start.map { LocalTime($0, offset: fast.startOffset).dayAndMinute } ?? ""
    return SyncConflict.Version(text: "running since \(since)", record: id)
  }
}

extension Row {
  /// As in `due: 2026-03-06; priority: none`.
  fileprivate func values(differingFrom other: any Row) -> String {
    let own = json
    let others = other.json
    let incidental = ["number", "altered", "completedAt", "next", "series"]
    let members = (own.merging(others).object?.keys ?? []).filter { member in
      let isOffset = member.lowercased().hasSuffix("offset")
      return own[member] != others[member] && !incidental.contains(member) && !isOffset
    }
    return members.map { "\($0): \(own.wordsForMember($0))" }.joined(separator: "; ")
  }
}

extension JSON {
  /// A time is shown as the clock read where it was recorded.
  fileprivate func wordsForMember(_ member: String) -> String {
    let offset = self[member == "at" ? "offset" : member + "Offset"].int
    guard let offset, let time = try? Instant(json: self[member]) else {
      return self[member].inWords
    }
    return LocalTime(time, offset: offset).dayAndMinute
  }

  private var inWords: String {
    switch self {
    case .null, .array([]): "none"
    case .bool(let isSo): isSo ? "yes" : "no"
    case .string(let text): text
    case .array(let elements): elements.map(\.inWords).joined(separator: ", ")
    case .int, .double, .object: description
    }
  }
}

/// The `sync.conflicts` query.
struct ConflictsQuestion: StateQuestion {
  static let query: Query = Query(
    "sync.conflicts",
    summary:
      "What merges have set aside or could not settle, each with its `current` and `other` version."
  ) { _ in ConflictsQuestion() }

  func answer(from state: State, at stamp: Stamp) -> [SyncConflict] {
    state.syncConflicts
  }
}
