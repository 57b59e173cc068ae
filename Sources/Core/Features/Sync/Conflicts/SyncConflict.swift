/// Something that a merge set aside or could not settle, as the user is shown it.
///
/// Conflicts are not stored. They follow from the ledger, so every machine lists the same ones, and
/// settling one anywhere settles it everywhere.
package struct SyncConflict: Fielded {
  package enum Reason: String, Coded, CaseIterable {
    /// A text was changed on two machines.
    case edited
    /// A text was changed on one machine, and its record removed on another.
    case deleted
    case overlap
  }

  /// Which version to keep.
  enum Choice: String, Coded, CaseIterable {
    /// What the store shows now. For an overlap, that is both fasts.
    case current
    case other
    /// Only for an overlap.
    case both
  }

  /// One side of a conflict.
  package struct Version: Fielded {
    package static let blank: Version = Version()
    package static let fields: [Field<Version>] = [
      Field("text", \.text),
      Field("machine", \.machine, sparse: true),
      Field("at", \.at, sparse: true),
      Field("record", \.record, sparse: true),
      Field("number", \.number, sparse: true),
    ]

    /// For an overlap, the fast's times.
    package var text: String?
    /// Where and when it was written, if that is known.
    package var machine: String?
    package var at: Instant?
    /// For an overlap, the fast's id, and its number unless it is running.
    package var record: String?
    package var number: Int?
  }

  package static let blank: SyncConflict = SyncConflict(reason: .edited, kind: "", record: "")
  package static let fields: [Field<SyncConflict>] = [
    Field("id", \.id),
    Field("reason", \.reason),
    Field("kind", \.kind),
    Field("record", \.record),
    Field("number", \.number),
    Field("field", \.field),
    Field("current", \.current),
    Field("other", \.other),
  ]

  /// A short name that is the same on every machine.
  package var id: String = ""
  package var reason: Reason
  /// The part of the state that the record is in, and its id and number there.
  package var kind: String
  package var record: String
  package var number: Int?
  /// `text`, `note` or `annotations`.
  package var field: String?
  package var current: Version = Version()
  package var other: Version = Version()

  /// What messages call the record, such as "to-do".
  package var noun: String {
    Catalog.numberedTypes.first { $0.kind == kind }?.noun ?? "record"
  }
}

/// A text that stands in the ledger, and is not shown.
struct HiddenText {
  let entry: LedgerEntry
  let shape: SyncShape
  let write: SyncedRecord.Write

  var id: String { "\(entry.key) \(write.field) \(write.value)".conflictID }

  /// The member of the record that it belongs in.
  var member: String {
    SyncField.memberName(in: write.field) ?? SyncField.listAndElement(in: write.field)?.list ?? ""
  }
}

extension FastOverlap {
  var id: String { "\(idsInOrder.0) \(idsInOrder.1)".conflictID }
}

extension String {
  fileprivate var conflictID: String { String(digest.prefix(6)) }
}

extension State {
  var hiddenTexts: [HiddenText] {
    ledger.ordered(by: LedgerEntry.inConflict).flatMap { entry -> [HiddenText] in
      guard let shape = SyncShape.of(key: entry.key) else { return [] }
      return entry.hiddenTexts.map { HiddenText(entry: entry, shape: shape, write: $0) }
    }
  }

  var syncConflicts: [SyncConflict] {
    guard link(.active) != nil else { return [] }
    return hiddenTexts.map(conflict(over:)) + openOverlaps.map(conflict(over:))
  }

  private func conflict(over hidden: HiddenText) -> SyncConflict {
    let entry = hidden.entry
    var conflict = SyncConflict(
      id: hidden.id, reason: entry.isRecord ? .edited : .deleted, kind: hidden.shape.type.kind,
      record: entry.recordKey)
    let stored = table(hidden.shape.type).row(entry.recordKey)
    conflict.number = stored?.json["number"].int ?? entry.formerNumber
    conflict.field = hidden.member
    conflict.other = version(of: hidden.write)

    let removal = entry.isDeleted ? SyncField.deleted : SyncField.span
    let field = entry.isRecord ? hidden.write.field : removal
    if let shown = entry.record.writes(to: field).last { conflict.current = version(of: shown) }
    // A removal has a machine and a time, and its value is no text of the user's.
    if !entry.isRecord { conflict.current.text = nil }
    return conflict
  }

  private func version(of write: SyncedRecord.Write) -> SyncConflict.Version {
    var version = SyncConflict.Version(text: write.value.string)
    let machine = records(Machine.self).first { $0.isBehind(writer: write.stamp.writer) }
    version.machine = machine.map(shownName)
    // A record's first version has no time of its own.
    if write.stamp.time > 0 { version.at = Instant(seconds: write.stamp.time / 1000) }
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

/// The `sync.conflicts` query.
struct ConflictsQuestion: StateQuestion {
  static let query: Query = Query(
    "sync.conflicts",
    summary:
      "What merges have set aside or could not settle, each with its `current` and `other` version."
  ) { _ in .state(ConflictsQuestion()) }

  func answer(from state: State, at stamp: Stamp) -> JSON {
    state.syncConflicts.json
  }
}
