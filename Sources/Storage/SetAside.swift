import Core

/// The table of rows that could not be read.
///
/// One such row must not lock the user out of all the others. It is moved here whole, where no
/// later change can overwrite it. Each launch tries it again, so it goes back to its place once it
/// has been corrected, or once a release can read it.
package struct SetAside {
  /// An unreadable row that is still in its own table.
  enum Row {
    /// Its kind and key need not be valid text.
    case record(kind: [UInt8], key: [UInt8], reason: String)
    case change(rev: Int)

    var reason: String {
      switch self {
      case .record(_, _, let reason): reason
      case .change: "Its revision is out of range."
      }
    }
  }

  private static let listLimit: Int = 10

  let sqlite: SQLite

  /// For the `health` query: how many rows there are, and the first few.
  package func report() throws -> SetAsideRows {
    let counts = try sqlite.rows("SELECT count(*) AS count FROM set_aside") { try $0.int("count") }
    let rows = try sqlite.rows(
      "SELECT kind, key, reason FROM set_aside ORDER BY number LIMIT ?", Self.listLimit
    ) { row in
      try SetAsideRows.Row(kind: row.text("kind"), key: row.text("key"), reason: row.text("reason"))
    }
    return SetAsideRows(count: counts.first ?? 0, rows: rows)
  }

  func removeAll() throws {
    try sqlite.run("DELETE FROM set_aside")
  }

  /// Moves a row here.
  func add(_ row: Row) throws {
    switch row {
    case .record(let kind, let key, let reason):
      try sqlite.run(
        """
        INSERT INTO set_aside (source, kind, key, body, reason)
        SELECT 'records', kind, key, body, ?3 FROM records WHERE kind = ?1 AND key = ?2
        """, kind, key, reason)
      try sqlite.run("DELETE FROM records WHERE kind = ? AND key = ?", kind, key)

    case .change(let rev):
      try sqlite.run(
        """
        INSERT INTO set_aside (source, kind, key, body, reason)
        SELECT 'log', 'log', rev, edits, ?2 FROM log WHERE rev = ?1
        """, rev, row.reason)
      try sqlite.run("DELETE FROM log WHERE rev = ?", rev)
    }
  }

  /// The records here that can now be read and whose place is still free, by their numbers.
  func recordsToPutBack() throws -> [Int] {
    var readable: [Int] = []
    try sqlite.run(
      """
      SELECT max(number) AS number, kind, key, body FROM set_aside
      WHERE source = 'records' AND (kind, key) NOT IN (SELECT kind, key FROM records)
      GROUP BY kind, key
      """
    ) { columns in
      // One that still cannot be read stays, and the report goes on naming it.
      guard (try? Contents.record(in: columns)) != nil else { return }
      readable.append(try columns.int("number"))
    }
    return readable
  }

  func putBack(number: Int) throws {
    try sqlite.run(
      """
      INSERT INTO records (kind, key, body) SELECT kind, key, body FROM set_aside WHERE number = ?
      """, number)
    try sqlite.run("DELETE FROM set_aside WHERE number = ?", number)
  }
}
