/// When the user last changed a record in a way that the record does not show.
///
/// Undo puts a record's `altered` back with the rest, and a timer has none. Without these notes,
/// another device's older version would pass for the newer one. They travel in cloud copies only.
struct QuietChange: BookkeepingRecord, Fielded {
  static let kind: String = Catalog.localPrefix + "changes"
  static let blank: QuietChange = QuietChange(key: "", at: Instant(seconds: 0))
  static let fields: [Field<QuietChange>] = [
    Field("key", \.key),
    Field("at", \.at, required: true),
  ]

  /// The text of the record's ``Address``.
  var key: String
  var at: Instant
}

extension Transaction {
  mutating func noteQuietChanges() {
    let isReversion = isTakingBack
    // What a merge brings was changed elsewhere, and earlier.
    let isMerge = isImport
    for edit in edits where edit.type.nature.isUserData {
      let change = QuietChange(key: edit.address.text, at: now)
      let isUsersTimerChange = edit.type == GoalTimer.self && isUndoable && !isMerge
      if edit.after == nil {
        remove(change)
      } else if edit.before != nil, isReversion || isUsersTimerChange {
        put(change)
      }
    }
  }
}

/// A cloud copy is an export with the quiet changes as a further part.
extension Archive {
  /// The JSON text of a cloud copy.
  package static func cloudCopy(of state: State) -> [UInt8] {
    let changes = JSONObject(state.records(QuietChange.self).map { ($0.key, $0.at.json) })
    return export(state, notes: JSONObject([(QuietChange.kind, .object(changes))])) + [.newline]
  }

  package static func contents(ofCloudCopy copy: JSON) throws -> ArchiveContents {
    guard isExport(copy) else { throw Refusal.invalid("It is not an export.") }
    var contents = ArchiveContents(rows: try rows(export: copy, in: .vigil))
    // The copies that release 2 stored have them in their `cloud` part.
    let changes = copy[QuietChange.kind].object ?? copy[Cloud.kind]["changes"].object
    for (key, time) in changes ?? JSONObject() {
      contents.quietChanges[key] = try Instant(json: time)
    }
    return contents
  }
}
