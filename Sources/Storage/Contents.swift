import Core

/// What a database file holds. Reading it checks the file, and writes nothing.
struct Contents {
  /// The revisions that the log can have. A row with any other is unreadable.
  static let revisions: ClosedRange<Int> = 1...(1 << 48)

  let format: Int
  /// `nil` if its row is missing or unreadable.
  private(set) var storeID: String?
  private(set) var state: State = State()
  private(set) var size = StoreSize()
  /// When the latest change was made.
  private(set) var lastChange: Instant?
  /// The rows that are left out of `state`.
  private(set) var unreadable: [SetAside.Row] = []

  /// Every record is decoded, but `state` gets only those that `isWanted` picks.
  init(of sqlite: SQLite, keeping isWanted: (any Row) -> Bool = { _ in true }) throws {
    format = try DatabaseFile.checkedFormat(of: sqlite)
    try sqlite.run("PRAGMA quick_check(1)") { result in
      let verdict = try result.text("quick_check")
      guard verdict == "ok" else { throw StorageError(.damaged, verdict.sanitized) }
    }
    try readRecords(from: sqlite, keeping: isWanted)
    try readLog(from: sqlite)
    storeID = try Self.storeID(in: sqlite)
  }

  static func storeID(in sqlite: SQLite) throws -> String? {
    let ids = try sqlite.rows("SELECT value FROM meta WHERE key = 'store'") { try $0.text("value") }
    return ids.first(where: Identifier.isWellFormed)
  }

  /// Decodes a row that has the columns `kind`, `key` and `body`, or refuses it.
  static func record(in columns: Columns) throws -> (any Row)? {
    let address = try Address(kind: columns.text("kind"), key: columns.text("key"))
    guard !Catalog.vigil.isUnknownBookkeeping(address.kind) else { return nil }
    let row = try Catalog.vigil.row(at: address, json: columns.json("body"))
    // It would be changed and removed under the other key, and come back under this one.
    guard row.address.key.isSame(as: address.key) else {
      throw Refusal.invalid("It is filed under another key than \(row.address.key.quoted).")
    }
    return row
  }

  static func latestChange(in sqlite: SQLite) throws -> (rev: Int, at: Instant)? {
    let latest = try sqlite.rows(
      "SELECT rev, at FROM log WHERE rev BETWEEN ? AND ? ORDER BY rev DESC LIMIT 1",
      revisions.lowerBound, revisions.upperBound
    ) { row in
      (rev: try row.int("rev"), at: Instant(seconds: try row.int("at")))
    }
    return latest.first
  }

  private mutating func readRecords(from sqlite: SQLite, keeping isWanted: (any Row) -> Bool) throws
  {
    var referring = ReferringRecords()
    func read(_ columns: Columns, with decode: (Columns) throws -> (any Row)?) throws {
      do {
        guard let row = try decode(columns), isWanted(row) else { return }
        state.set(row.type, row.key, row)
        if row.type.nature.isUsers { size.add(try columns.byteCount("body")) }
      } catch let refusal as Refusal {
        unreadable.append(
          try .record(
            kind: columns.bytes("kind"), key: columns.bytes("key"), reason: refusal.message))
      }
    }
    // The kinds that begin with `local.` come last, since they may refer to the others.
    try sqlite.run("SELECT kind, key, body FROM records WHERE kind < 'local.'") { columns in
      try read(columns, with: Self.record)
    }
    try sqlite.run("SELECT kind, key, body FROM records WHERE kind >= 'local/'") { columns in
      try read(columns, with: Self.record)
    }
    let others = state
    try sqlite.run("SELECT kind, key, body FROM records WHERE kind >= 'local.' AND kind < 'local/'")
    { columns in
      try read(columns) { try referring.row(in: $0, referringTo: others) ?? Self.record(in: $0) }
    }
  }

  private mutating func readLog(from sqlite: SQLite) throws {
    try sqlite.run(
      "SELECT rev FROM log WHERE rev < ? OR rev > ?",
      Self.revisions.lowerBound, Self.revisions.upperBound
    ) { row in
      unreadable.append(.change(rev: try row.int("rev")))
    }
    let latest = try Self.latestChange(in: sqlite)
    state.rev = latest?.rev ?? 0
    lastChange = latest?.at
  }
}
