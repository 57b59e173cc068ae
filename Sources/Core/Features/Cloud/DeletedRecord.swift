/// Notes that the user has deleted a record, so that a restore does not bring it back.
///
/// Other devices' copies are out of a purge's reach, so these outlast one. They are made only while
/// there is a cloud folder.
struct DeletedRecord: BookkeepingRecord, Fielded {
  static let kind: String = Catalog.localPrefix + "deleted"
  static let blank: DeletedRecord = DeletedRecord(key: "")
  static let fields: [Field<DeletedRecord>] = [Field("key", \.key)]

  /// The digest of the record's id, since the id itself says when the record was made.
  var key: String
}

extension Transaction {
  /// Whether a tag has ever been removed. A note of which one would give its name away.
  fileprivate static let hasRemovedTag: Variable<Int> = Variable(key: "cloud.hasRemovedTag")

  /// After a wipe or an undone restore the user expects the next restore to bring everything.
  mutating func noteDeletions() {
    let isDeletion = !isWipe && reversion?.isOfImport != true
    for edit in edits.filter({ $0.type.nature == .userData }).net {
      if edit.type == Tag.self, edit.after == nil, isDeletion { set(Self.hasRemovedTag, to: 1) }
      // The ledger knows what other machines have deleted.
      let isOwnDeletion = isDeletion && !isMerge
      if edit.type is any Numbered.Type {
        noteRecord(edit.key, isThere: edit.after != nil, isDeletion: isOwnDeletion)
      } else if edit.type == GoalTimer.self {
        noteRuns(in: edit, isDeletion: isOwnDeletion)
      }
    }
  }

  private mutating func noteRuns(in edit: Edit, isDeletion: Bool) {
    let runs = [edit.before, edit.after].map { $0?.record(as: GoalTimer.self)?.activeRun }
    guard runs[0] != runs[1] else { return }
    for run in runs.compactMap(\.self) {
      let isThere = run == runs[1] || state.history[run] != nil
      noteRecord(run, isThere: isThere, isDeletion: isDeletion)
    }
  }

  private mutating func noteRecord(_ id: String, isThere: Bool, isDeletion: Bool) {
    if !isThere, isDeletion {
      put(DeletedRecord(key: id.digest))
    } else if isThere, !state.records(DeletedRecord.self).isEmpty {
      write(DeletedRecord.self, id.digest, nil)
    }
  }
}

extension State {
  /// The copies without the records that are known to have been deleted, and how many those are.
  ///
  /// Once anything may have been left out, a copy's tags come only with the records that use them.
  func withoutDeleted(_ copies: [ArchiveContents]) -> (copies: [ArchiveContents], deleted: Int) {
    let deleted = Set(copies.flatMap(\.rows).compactMap(idIfDeleted))
    let mayHaveDeletedTag = !deleted.isEmpty || self[Transaction.hasRemovedTag] != 0
    let rest = copies.map { copy in
      let rows = copy.rows.filter { row in
        row.type == Tag.self ? !mayHaveDeletedTag : idIfDeleted(row) == nil
      }
      return ArchiveContents(rows: rows, quietChanges: copy.quietChanges)
    }
    return (rest, deleted.count)
  }

  /// The id of the row's record or run, if that has been deleted.
  private func idIfDeleted(_ row: any Row) -> String? {
    let run = row.record(as: GoalTimer.self)?.activeRun
    guard let id = run ?? row.numbered?.id, numberedRow(withID: id) == nil else { return nil }
    if records(DeletedRecord.self)[id.digest] != nil { return id }

    guard let shape = run == nil ? SyncShape.of(row.type) : .history else { return nil }
    let entry = ledgerEntry(shape, id)
    let isCancelled = entry.span?.stage == .cancelled && run != nil
    return isCancelled || !entry.removals.isEmpty ? id : nil
  }
}

extension GoalTimer {
  fileprivate var activeRun: String? { isActive ? run : nil }
}
