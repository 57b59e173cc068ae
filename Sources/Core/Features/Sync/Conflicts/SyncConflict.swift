/// Something that a merge set aside or could not settle, as the user is shown it.
///
/// Conflicts are not stored. They follow from the ledger, so every machine lists the same ones, and
/// settling one anywhere settles it everywhere.
package struct SyncConflict: Fielded {
  package enum Reason: String, Coded, CaseIterable {
    /// A text was changed on two machines, or two copies of a record differ.
    case edited
    /// A record was changed on one machine, and removed on another.
    case deleted
    case overlap
    /// A fast was still running when another machine began a later one.
    case unfinished
  }

  /// Which version to keep.
  enum Choice: String, Coded, CaseIterable {
    /// What the store shows now. For an overlap, that is both fasts.
    case current
    case other
    // These three are only for an overlap.
    case both
    case earlier
    case later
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
      Field("start", \.start, sparse: true),
    ]

    /// For a fast, its times. For values other than a text, those in words.
    package var text: String?
    /// Where and when it was written, if that is known.
    package var machine: String?
    package var at: Instant?
    /// For an overlap, the fast's id, and its number unless it is running.
    package var record: String?
    package var number: Int?
    /// For an unfinished fast, when it began.
    package var start: Instant?
  }

  package static let blank: SyncConflict = SyncConflict(reason: .edited, kind: "", record: "")
  package static let fields: [Field<SyncConflict>] = [
    Field("id", \.id),
    Field("reason", \.reason),
    Field("kind", \.kind),
    Field("record", \.record),
    Field("number", \.number),
    Field("label", \.label, sparse: true),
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
  /// If it is about a note, the fast's times or the measurement.
  package var label: String?
  /// `text`, `note` or `annotations`, or `nil` if it is about other values.
  package var field: String?
  package var current: Version = Version()
  package var other: Version = Version()

  /// What messages call the record, such as "to-do".
  package var noun: String {
    Catalog.vigil.numberedTypes.first { $0.kind == kind }?.noun ?? "record"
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

extension Fast {
  /// The id of its conflict while it is unfinished.
  var unfinishedID: String { "\(id) unfinished".conflictID }
}

extension String {
  var conflictID: String { String(digest.prefix(6)) }
}
