/// One step from a format of the database to the next.
///
/// A new file is made by running them all, so it is the same as an old one that was upgraded. A
/// migration that has been released is never changed.
struct Migration: Sendable {
  /// In order. The format of a file is the number of those that it has had.
  static let all: [Migration] = [
    Migration("the first tables") { sqlite in
      try sqlite.script(
        """
        CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
        CREATE TABLE records (
          kind TEXT, key TEXT, body TEXT NOT NULL, PRIMARY KEY (kind, key)) WITHOUT ROWID;
        CREATE TABLE log (
          rev INTEGER PRIMARY KEY, at INTEGER NOT NULL, stack INTEGER NOT NULL,
          step INTEGER NOT NULL, size INTEGER NOT NULL, cause TEXT NOT NULL, summary TEXT NOT NULL,
          events TEXT NOT NULL, edits TEXT NOT NULL);
        CREATE TABLE retries (
          number INTEGER PRIMARY KEY, size INTEGER NOT NULL, key TEXT NOT NULL UNIQUE,
          cause TEXT NOT NULL, reply TEXT NOT NULL);
        """)
    },

    // From this format on, `records` may hold kinds and fields that a release does not know.
    // Release 1 would call the first damage and drop the second, so it must refuse the file.
    Migration("a place for unreadable rows") { sqlite in
      try sqlite.script(
        """
        CREATE TABLE set_aside (
          number INTEGER PRIMARY KEY, source TEXT NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL,
          body TEXT NOT NULL, reason TEXT NOT NULL);
        """)
    },

    // From this format on, sync's ledger has claims, refers to the records and outlasts a leave, and
    // taps can wait. Release 2 would misread those, so it must refuse the file. The tables stay as they are.
    Migration("claims in sync's ledger") { _ in },
  ]

  private let name: String
  private let migrate: @Sendable (SQLite) throws -> Void

  private init(_ name: String, migrate: @escaping @Sendable (SQLite) throws -> Void) {
    self.name = name
    self.migrate = migrate
  }

  /// Brings a file from `format` to the latest.
  ///
  /// Each step is one transaction together with its new format, so after a crash at any point the
  /// file is whole, in one format or the next.
  static func upgrade(_ sqlite: SQLite, from format: Int) throws {
    for (newFormat, migration) in zip(1..., all).dropFirst(format) {
      do {
        try sqlite.transaction {
          try migration.migrate(sqlite)
          try sqlite.script("PRAGMA user_version = \(newFormat)")
        }
      } catch let error as StorageError {
        throw StorageError(
          error.kind, "format \(newFormat), \(migration.name), cannot be added: \(error)")
      }
    }
  }
}
