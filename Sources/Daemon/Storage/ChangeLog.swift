import Core

/// The retained past. One table gives the log, resumed watches, `get` at a revision, `ifPath`, undo and redo.
final class ChangeLog {
  static let revisionLimit: Int = 2000
  /// Not counting the largest change, so that a big import can be undone and does not push out the rest.
  static let byteLimit: Int = 64 << 20

  /// What can take a row back.
  enum Stack: Int {
    case none
    case undo
    case redo
    /// It has been taken back.
    case spent
  }

  /// A change's edits as JSON text, built from the bytes that were already made for the records.
  struct Entry {
    fileprivate var bytes: [UInt8] = [.ascii("[")]

    mutating func append(_ edit: Edit, after: [UInt8]?) {
      bytes.reserveCapacity(512)
      bytes.append(text: bytes.count > 1 ? ",[" : "[")
      for part in [edit.type.kind.json, edit.key.json, edit.before?.json ?? .null] {
        part.write(to: &bytes)
        bytes.append(.ascii(","))
      }
      bytes += after ?? Array("null".utf8)
      bytes.append(.ascii("]"))
    }
  }

  private let sqlite: SQLite
  private var mayHaveRedo: Bool = true
  private var trimming: Trimming = Trimming()

  init(_ sqlite: SQLite) { self.sqlite = sqlite }

  func forgetCachedFacts() { mayHaveRedo = true }

  func append(_ entry: Entry, _ state: State, _ action: Action) throws {
    var (stack, step, summary) = (Stack.none, state.rev, state.outcome.summary)
    if case .revert(let name, let reverted) = action.body {
      try sqlite.run("UPDATE log SET stack = 3 WHERE rev >= ?1 AND step = ?1", .int(reverted.rev))
      (stack, summary, mayHaveRedo) = (name == "undo" ? .redo : .undo, reverted.summary, true)
    } else if case .hook(let origin, _) = action.origin {
      try sqlite.run("SELECT stack, step FROM log WHERE rev = ?", .int(origin)) {
        (stack, step) = (Stack(rawValue: $0.int(0)) ?? .none, $0.int(1))
      }
    } else if state.outcome.isUndoable {
      if mayHaveRedo { try sqlite.run("UPDATE log SET stack = 0 WHERE stack = 2") }
      (stack, mayHaveRedo) = (.undo, false)
    }
    let (events, edits) = (
      JSON.array(state.outcome.events.map(\.json)).bytes, entry.bytes + [.ascii("]")]
    )
    try sqlite.run(
      "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", .int(state.rev),
      .int(action.stamp.now.seconds),
      .int(stack.rawValue), .int(step),
      .int(events.count + edits.count), .text(state.outcome.cause), .text(summary), .bytes(events),
      .bytes(edits))
    guard trimming.isDue(after: events.count + edits.count) else { return }
    let sizes = try sqlite.rows("SELECT rev, size FROM log ORDER BY rev DESC") {
      (number: $0.int(0), size: $0.int(1))
    }
    if let last = Trimming.newestToDrop(sizes, count: Self.revisionLimit, bytes: Self.byteLimit) {
      try sqlite.run("DELETE FROM log WHERE rev <= ?", .int(last))
    }
  }

  func wasTakenBack(_ rev: Int) throws -> Bool {
    try sqlite.rows("SELECT stack FROM log WHERE rev = ?", .int(rev)) { $0.int(0) } == [
      Stack.spent.rawValue
    ]
  }

  /// The step on top of a stack. One whose first row has been trimmed away is never found.
  func step(on stack: Stack) throws -> Step? {
    let tops = try sqlite.rows(
      "SELECT rev, summary FROM log WHERE stack = ? AND rev = step ORDER BY rev DESC LIMIT 1",
      .int(stack.rawValue)
    ) { ($0.int(0), $0.text(1)) }
    guard let (rev, summary) = tops.first else { return nil }
    let edits = try sqlite.rows(
      "SELECT edits FROM log WHERE rev >= ?1 AND step = ?1 ORDER BY rev", .int(rev)
    ) {
      try Self.edits($0, 0)
    }
    return Step(rev: rev, summary: summary, edits: Array(edits.joined()))
  }

  /// The changes after `rev`, or `nil` if they are not all retained or are more than `byteLimit`.
  func revisions(after rev: Int, upTo latest: Int, byteLimit: Int = .max) throws -> [Revision]? {
    let totals = try sqlite.rows("SELECT count(*), sum(size) FROM log WHERE rev > ?", .int(rev)) {
      (count: $0.int(0), size: $0.int(1))
    }
    guard (0...latest).contains(rev), let total = totals.first, total.count == latest - rev,
      total.size <= byteLimit
    else { return nil }
    return try sqlite.rows(
      "SELECT rev, cause, events, edits FROM log WHERE rev > ? ORDER BY rev", .int(rev)
    ) {
      columns in
      Revision(
        rev: columns.int(0), cause: columns.text(1),
        events: try (columns.json(2).array ?? []).map(Event.init(json:)),
        edits: try Self.edits(columns, 3))
    }
  }

  func listing(limit: Int, since: Int) throws -> JSON {
    let rows = try sqlite.rows(
      "SELECT rev, at, cause, summary, events, stack FROM log WHERE rev > ? ORDER BY rev DESC LIMIT ?",
      .int(since),
      .int(limit)
    ) { row -> JSON in
      [
        "rev": row.int(0).json, "at": Instant(seconds: row.int(1)).json, "cause": row.text(2).json,
        "summary": row.text(3).json,
        "events": try row.json(4), "undoable": (row.int(5) == Stack.undo.rawValue).json,
      ]
    }
    return .array(rows.reversed())
  }

  private static func edits(_ columns: SQLite.Columns, _ column: Int32) throws -> [Edit] {
    do {
      return try (columns.json(column).array ?? []).map(Edit.init(json:))
    } catch {
      throw Refusal(
        .storage,
        "The log cannot be read: \(error) \"ctl send purge confirm=true\" starts a new one.")
    }
  }
}

/// Bounds a table by count and by bytes, in occasional sweeps.
struct Trimming {
  /// Starts due, so that a daemon which is often restarted trims too.
  private var rows: Int = .max / 2
  private var bytes: Int = 0

  mutating func isDue(after size: Int) -> Bool {
    (rows, bytes) = (rows + 1, bytes + size)
    guard rows >= 500 || bytes >= 4 << 20 else { return false }
    (rows, bytes) = (0, 0)
    return true
  }

  /// Takes rows newest first. The largest one is not counted against `bytes`.
  static func newestToDrop(_ rows: [(number: Int, size: Int)], count: Int, bytes: Int) -> Int? {
    var (total, largest) = (0, 0)
    for (index, row) in rows.enumerated() {
      (total, largest) = (total + row.size, max(largest, row.size))
      if index >= count || total - largest > bytes { return row.number }
    }
    return nil
  }
}
