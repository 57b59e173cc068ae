import Core

// Rows of the log as the database has them. Fetching them is quick and reading them is not, so
// these carry them from the database's thread to any other.

/// A run of changes, with their edits.
package struct StoredRevisions: Sendable {
  struct Row: Sendable {
    let rev: Int
    let cause: Cause
    let events: [UInt8]
    let edits: [UInt8]
  }

  let rows: [Row]

  package var byteCount: Int { rows.map { row in row.events.count + row.edits.count }.reduce(0, +) }

  /// The changes, or `nil` if any of them is unreadable.
  package func decoded() -> [Revision]? {
    var revisions: [Revision] = []
    for row in rows {
      let (edits, isWhole) = StoredEdits.read(row.edits)
      guard isWhole, let events = readEvents(row.events) else { return nil }
      revisions.append(Revision(rev: row.rev, cause: row.cause, events: events, edits: edits))
    }
    return revisions
  }
}

/// Changes as the `log` query lists them.
package struct LogListing: Sendable {
  struct Row: Sendable {
    let rev: Int
    let at: Instant
    let cause: String
    let summary: String
    let events: [UInt8]
    let isUndoable: Bool
    /// Empty unless it is to have a label.
    let edits: [UInt8]
  }

  let rows: [Row]

  package var byteCount: Int { rows.map { row in row.events.count + row.edits.count }.reduce(0, +) }

  package var changes: [LoggedChange] {
    rows.map { row in
      let events = readEvents(row.events)
      var change = LoggedChange.blank
      change.rev = row.rev
      change.at = row.at
      change.cause = row.cause
      change.summary = row.summary
      change.events = events ?? []
      change.isUndoable = row.isUndoable
      change.isUnreadable = events == nil
      let records = StoredEdits.read(row.edits).edits.compactMap { edit in
        (edit.after ?? edit.before)?.numbered
      }
      change.label = records.first?.label
      return change
    }
  }
}

/// Returns `nil` if they cannot be read.
private func readEvents(_ text: [UInt8]) -> [Event]? {
  (try? JSON(parsing: text[...]))?.array?.map(Event.init(json:))
}
