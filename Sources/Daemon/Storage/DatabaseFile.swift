import Core
import Host
import Posix

/// The format of `vigil.db`: making one, and telling whether one is sound.
enum DatabaseFile {
  static let format: Int = 1
  /// "Vigl".
  private static let application: Int = 0x5669_676C

  private static let tables: String = """
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE records (kind TEXT, key TEXT, body TEXT NOT NULL, PRIMARY KEY (kind, key)) WITHOUT ROWID;
    CREATE TABLE log (
      rev INTEGER PRIMARY KEY, at INTEGER NOT NULL, stack INTEGER NOT NULL, step INTEGER NOT NULL,
      size INTEGER NOT NULL, cause TEXT NOT NULL, summary TEXT NOT NULL, events TEXT NOT NULL, edits TEXT NOT NULL);
    CREATE TABLE retries (
      number INTEGER PRIMARY KEY, size INTEGER NOT NULL, key TEXT NOT NULL UNIQUE, cause TEXT NOT NULL,
      reply TEXT NOT NULL);
    """

  /// Builds the file under another name, so that a crash cannot leave half of one, which would count as damaged.
  static func create(_ path: String) throws {
    let draft = path + ".new"
    try Files.write([], to: draft)
    do {
      let sqlite = try SQLite(draft)
      try sqlite.script(
        "PRAGMA journal_mode = OFF; PRAGMA application_id = \(application); PRAGMA user_version = \(format); \(tables)"
      )
      try giveNewIdentity(sqlite)
    }
    try replace(path, with: draft)
  }

  /// Puts `draft` in place. What was there is kept aside, with its journal, which would corrupt another file.
  @discardableResult
  static func replace(_ path: String, with draft: String) throws -> String? {
    let names = (1...).lazy.map { "\(path).aside-\(Instant.now.compact)\($0 == 1 ? "" : "-\($0)")" }
    let aside = names.first { !Files.exists($0) && !Files.exists($0 + "-wal") } ?? path + ".aside"
    let hadFile = Files.exists(path)
    if try Files.status(path + "-wal")?.size ?? 0 > 0 {
      try Files.publish(path + "-wal", as: aside + "-wal")
    }
    for suffix in ["-wal", "-shm"] { try Files.remove(path + suffix) }
    // A second name and not a move: were the database missing for a moment, a crash would leave an empty store.
    if hadFile { try Files.link(path, as: aside) }
    try Files.publish(draft, as: path)
    return hadFile ? aside : nil
  }

  static func giveNewIdentity(_ sqlite: SQLite) throws {
    var stamp = Stamp.now()
    try sqlite.run("INSERT OR REPLACE INTO meta VALUES ('store', ?)", .text(stamp.nextID()))
  }

  /// Checks the file and reads it, writing nothing.
  static func load(_ sqlite: SQLite, each: (any Row) -> Void) throws -> (store: String, rev: Int) {
    let version = try sqlite.int("PRAGMA user_version")
    guard version <= format else {
      throw StorageError(
        kind: .other,
        description:
          "it is from a newer Vigil (format \(version); this one reads up to \(format)). It was left untouched. Upgrade Vigil"
      )
    }
    guard try sqlite.int("PRAGMA application_id") == application, version > 0 else {
      throw damage("it is not a Vigil database")
    }
    let verdict = try sqlite.rows("PRAGMA quick_check(1)") { $0.text(0) }
    guard verdict == ["ok"] else { throw damage(verdict.joined().sanitized) }
    do {
      var type: (any Record.Type)?
      try sqlite.run("SELECT kind, key, body FROM records") { columns in
        let kind = columns.text(0)
        if type?.kind != kind { type = try Catalog.type(of: kind) }
        try type.map { each(try $0.row(key: columns.text(1), json: columns.json(2))) }
      }
    } catch let refusal as Refusal {
      throw damage("a record cannot be read: \(refusal)")
    }
    let store = try sqlite.rows("SELECT value FROM meta WHERE key = 'store'") { $0.text(0) }.first
    return (try store ?! damage("it has no id"), try sqlite.int("SELECT max(rev) FROM log"))
  }

  private static func damage(_ reason: String) -> StorageError {
    StorageError(kind: .damaged, description: reason)
  }
}
