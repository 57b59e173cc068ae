import Core

/// The retained past, with a row for each revision.
///
/// This one table gives `ctl log`, resumed watches, `get` at a revision, `ifPath`, undo and redo.
///
/// Rows that are taken back together form a step: an action, and what hooks answered to it. Each
/// has the revision of the step's first row in `step`, and what can take it back in `stack`:
///
///     rev  cause     step  stack
///     7    start     7     undo
///     8    todo.add  8     spent   taken back by 10
///     9    tag.add   8     spent   a hook's answer to 8
///     10   undo      10    redo
///
/// The latest rows are all kept. Before those only steps are, and they are counted by themselves,
/// so no number of weather refreshes or hooks' answers can push out what the user did.
package final class ChangeLog {
  /// What can take a row back. The numbers are stored.
  private enum Stack: Int, SQLiteBindable {
    case none = 0
    case undo = 1
    case redo = 2
    /// It has been taken back.
    case spent = 3
    /// It was an undo, and something new has been done since.
    case lapsed = 4

    func bind(to statement: OpaquePointer?, at position: Int32) -> Int32 {
      rawValue.bind(to: statement, at: position)
    }
  }

  /// Where a new row belongs.
  private struct Placement {
    let stack: Stack
    let step: Int
  }

  /// A larger one, such as an import, is not about one record.
  private static let largestLabelledStep = 16.kibibytes

  private let sqlite: SQLite
  private var retention: Retention = Retention(
    rowLimit: Limit.loggedChanges, byteLimit: Limit.loggedBytes)
  /// False once the redo stack is known to be empty. `stack` has no index, so emptying it again
  /// would read the whole log for each action.
  private var mayHaveRedo: Bool = true

  init(_ sqlite: SQLite) {
    self.sqlite = sqlite
  }

  // MARK: Reading

  /// A step that is to be taken back, if the log still has it.
  package func step(_ selector: Step.Selector, in state: State) throws -> Step? {
    switch selector {
    case .onStack(let direction, let rev): try step(for: direction, beginningAt: rev)
    case .revision(let find): try change(at: find(state))
    }
  }

  /// One revision by itself, as a step.
  private func change(at rev: Int) throws -> Step? {
    let steps = try sqlite.rows("SELECT summary, edits FROM log WHERE rev = ?", rev) { row in
      let (edits, isWhole) = StoredEdits.read(try row.bytes("edits"))
      return Step(rev: rev, summary: try row.text("summary"), edits: edits, isWhole: isWhole)
    }
    return steps.first
  }

  /// Without `rev`, the latest step. One whose first row was trimmed is never found.
  private func step(for direction: Step.Direction, beginningAt rev: Int?) throws -> Step? {
    let stack: Stack = direction == .undo ? .undo : .redo
    let firstRows = try sqlite.rows(
      """
      SELECT rev, summary FROM log WHERE stack = ? AND rev = step AND rev BETWEEN ? AND ?
      ORDER BY rev DESC LIMIT 1
      """, stack, rev ?? 0, rev ?? .max
    ) { row in
      (rev: try row.int("rev"), summary: try row.text("summary"))
    }
    guard let (rev, summary) = firstRows.first else { return nil }
    let parts = try sqlite.rows(
      "SELECT edits FROM log WHERE rev >= ?1 AND step = ?1 ORDER BY rev", rev
    ) { row in
      StoredEdits.read(try row.bytes("edits"))
    }
    return Step(
      rev: rev, summary: summary, edits: parts.flatMap(\.edits),
      isWhole: parts.allSatisfy(\.isWhole))
  }

  /// What tells a change from one with the same revision in another history, if it is retained.
  func signature(of rev: Int) throws -> [UInt8]? {
    let signatures = try sqlite.rows("SELECT at || edits AS signature FROM log WHERE rev = ?", rev)
    {
      try $0.bytes("signature")
    }
    return signatures.first
  }

  package func wasTakenBack(_ rev: Int) throws -> Bool {
    try placement(of: rev)?.stack == .spent
  }

  /// The changes after `rev`, or `nil` if one is gone, or all together are over `byteLimit`.
  package func revisions(
    after rev: Int, upTo latest: Int, byteLimit: Int = .max
  ) throws -> StoredRevisions? {
    guard (0...latest).contains(rev) else { return nil }
    let totals = try sqlite.rows(
      "SELECT count(*) AS count, total(size) AS size FROM log WHERE rev > ?", rev
    ) { row in
      (count: try row.int("count"), size: try row.int("size"))
    }
    guard let total = totals.first, total.count == latest - rev, total.size <= byteLimit else {
      return nil
    }
    let rows = try sqlite.rows(
      "SELECT rev, cause, events, edits FROM log WHERE rev > ? ORDER BY rev", rev
    ) { row in
      try StoredRevisions.Row(
        rev: row.int("rev"), cause: Cause(rawValue: row.text("cause")), events: row.bytes("events"),
        edits: row.bytes("edits"))
    }
    return StoredRevisions(rows: rows)
  }

  /// The answer to the `log` query: the latest changes after `since`, oldest first.
  package func listing(limit: Int, since: Int, onlySteps: Bool) throws -> LogListing {
    let latestFirst = try sqlite.rows(
      """
      SELECT rev, at, cause, summary, events, stack,
        CASE WHEN :onlySteps AND size <= :largest THEN edits ELSE '[]' END AS edits
      FROM log WHERE rev > :since AND (NOT :onlySteps OR (rev = step AND stack = :undo))
      ORDER BY rev DESC LIMIT :limit
      """, onlySteps ? 1 : 0, Self.largestLabelledStep, since, Stack.undo, limit
    ) { row in
      try LogListing.Row(
        rev: row.int("rev"), at: Instant(seconds: row.int("at")), cause: row.text("cause"),
        summary: row.text("summary"), events: row.bytes("events"),
        isUndoable: row.int("stack") == Stack.undo.rawValue, edits: row.bytes("edits"))
    }
    return LogListing(rows: latestFirst.reversed())
  }

  // MARK: Writing

  func append(_ outcome: Outcome, of action: Action, edits: StoredEdits) throws {
    let placement = try place(outcome, of: action)
    // An undo is listed by what it took back, and that is also what a redo of it brings back.
    let summary =
      if case .revert(let step, _) = action.body { step.summary } else { outcome.summary }
    let eventsText = JSON.array(outcome.events.map(\.json)).bytes
    let editsText = edits.text
    let size = eventsText.count + editsText.count
    try sqlite.run(
      """
      INSERT INTO log (rev, at, stack, step, size, cause, summary, events, edits)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
      """,
      outcome.rev, action.stamp.now.seconds, placement.stack, placement.step, size,
      outcome.cause.rawValue, summary, eventsText, editsText)
    if retention.isSweepDue(afterAdding: size) { try sweep() }
  }

  /// Adds a change that has no edits and is no step.
  func appendEmptyRow(rev: Int, cause: String, at time: Instant) throws {
    try sqlite.run(
      """
      INSERT INTO log (rev, at, stack, step, size, cause, summary, events, edits)
      VALUES (?1, ?2, ?3, ?1, 0, ?4, ?4, '[]', '[]')
      """,
      rev, time.seconds, Stack.none, cause)
  }

  func removeAll() throws {
    try sqlite.script("DELETE FROM log")
  }

  /// The statement that emptied the redo stack may have been taken back.
  func didRollBack() {
    mayHaveRedo = true
  }

  /// Finds the stack and the step of a new row, and moves older rows between stacks to suit.
  private func place(_ outcome: Outcome, of action: Action) throws -> Placement {
    guard action.allowsUndo else { return Placement(stack: .none, step: outcome.rev) }
    if case .revert(let step, let direction) = action.body {
      try sqlite.run(
        "UPDATE log SET stack = ?1 WHERE rev >= ?2 AND step = ?2", Stack.spent, step.rev)
      mayHaveRedo = true
      return Placement(stack: direction == .undo ? .redo : .undo, step: outcome.rev)
    }
    if case .hook(let answeredRev) = action.origin {
      return try placement(of: answeredRev) ?? Placement(stack: .none, step: outcome.rev)
    }
    guard outcome.isUndoable else { return Placement(stack: .none, step: outcome.rev) }

    // As in any editor, doing something new ends the chance to redo.
    if mayHaveRedo {
      try sqlite.run("UPDATE log SET stack = ? WHERE stack = ?", Stack.lapsed, Stack.redo)
      mayHaveRedo = false
    }
    return Placement(stack: .undo, step: outcome.rev)
  }

  private func placement(of rev: Int) throws -> Placement? {
    let placements = try sqlite.rows("SELECT stack, step FROM log WHERE rev = ?", rev) { row in
      Placement(stack: Stack(rawValue: try row.int("stack")) ?? .none, step: try row.int("step"))
    }
    return placements.first
  }

  private func sweep() throws {
    let rows = try sqlite.rows(
      "SELECT rev AS number, size FROM log ORDER BY rev DESC", read: Retention.SizedRow.init)
    guard let newestOldRow = retention.newestToDrop(of: rows) else { return }

    let steps = try sqlite.rows(
      """
      SELECT step AS number, total(size) AS size FROM log WHERE stack != ?
      GROUP BY step ORDER BY step DESC
      """, Stack.none, read: Retention.SizedRow.init)
    let newestOldStep = retention.newestToDrop(of: steps) ?? 0
    try sqlite.run(
      "DELETE FROM log WHERE rev <= ? AND NOT (step > ? AND stack IN (?, ?))",
      newestOldRow, newestOldStep, Stack.undo, Stack.redo)
  }
}
