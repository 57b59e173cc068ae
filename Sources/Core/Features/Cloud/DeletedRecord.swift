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

  mutating func noteDeletions() {
    for edit in edits.filter({ $0.type.nature.isUserData }).net {
      if edit.type == Tag.self, edit.after == nil, !isWipe, reversion?.isOfImport != true {
        set(Self.hasRemovedTag, to: 1)
      } else if edit.type.isNumbered {
        noteRecord(edit.key, isThere: edit.after != nil)
      } else if edit.type == GoalTimer.self {
        noteRuns(in: edit)
      }
    }
  }

  mutating func noteAsDeleted(_ id: String) {
    put(DeletedRecord(key: id.digest))
  }

  private mutating func noteRuns(in edit: Edit) {
    let runs = [edit.before, edit.after].map { $0?.record(as: GoalTimer.self)?.activeRun }
    guard runs[0] != runs[1] else { return }
    for run in runs.compactMap(\.self) {
      noteRecord(run, isThere: run == runs[1] || state.history[run] != nil)
    }
  }

  private mutating func noteRecord(_ id: String, isThere: Bool) {
    // An import or a restore leaves the note as it is, so that it holds again after an undo.
    // And the ledger knows what other machines have deleted.
    guard !isImport, reversion?.isOfImport != true, isThere || !isMerge else { return }
    // After a wipe the user expects a restore to bring everything.
    if isThere || isWipe {
      write(DeletedRecord.self, id.digest, nil)
    } else {
      noteAsDeleted(id)
    }
  }
}

extension State {
  /// The ids of the copies' records that are known to have been deleted.
  func deletedRecords(in copies: [ArchiveContents]) -> Set<String> {
    Set(copies.flatMap(\.rows).compactMap(idIfDeleted))
  }

  /// The copies without those records.
  ///
  /// Once anything may have been left out, a copy's tags come only with the records that use them.
  func without(_ deleted: Set<String>, _ copies: [ArchiveContents]) -> [ArchiveContents] {
    let mayHaveDeletedTag = !deleted.isEmpty || self[Transaction.hasRemovedTag] != 0
    return copies.map { copy in
      let rows = copy.rows.filter { row in
        row.type == Tag.self ? !mayHaveDeletedTag : idIfDeleted(row) == nil
      }
      return ArchiveContents(rows: rows, quietChanges: copy.quietChanges)
    }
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
