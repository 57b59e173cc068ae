import Core
import Host
import Posix

/// The format of `vigil.db`: making one, putting one in place, and telling whether one is sound.
package enum DatabaseFile {
  /// What a file says about itself.
  struct Header {
    let storeID: String
    let rev: Int
  }

  /// The file's `user_version`.
  package static let format: Int = 1
  /// The file's `application_id`: "Vigl" in ASCII.
  private static let applicationID: Int = 0x5669_676C

  private static let tables: String = """
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE records (
      kind TEXT, key TEXT, body TEXT NOT NULL, PRIMARY KEY (kind, key)) WITHOUT ROWID;
    CREATE TABLE log (
      rev INTEGER PRIMARY KEY, at INTEGER NOT NULL, stack INTEGER NOT NULL, step INTEGER NOT NULL,
      size INTEGER NOT NULL, cause TEXT NOT NULL, summary TEXT NOT NULL, events TEXT NOT NULL,
      edits TEXT NOT NULL);
    CREATE TABLE retries (
      number INTEGER PRIMARY KEY, size INTEGER NOT NULL, key TEXT NOT NULL UNIQUE,
      cause TEXT NOT NULL, reply TEXT NOT NULL);
    """

  /// Builds the file under another name. Half of one, left by a crash, would count as damaged.
  static func create(in folder: DataFolder) throws {
    try Files.write([], to: folder.draft)
    try writeTables(to: folder.draft)
    try publishDraft(in: folder)
  }

  /// Gives the draft an id of its own and makes it the database.
  ///
  /// - Returns: The name under which the database that was there is kept, if there was one.
  @discardableResult
  static func publishDraft(in folder: DataFolder) throws -> String? {
    try giveNewID(to: folder.draft)
    let path = folder.database
    let aside = unusedAsideName(in: folder)
    let hadDatabase = Files.exists(path)

    // The old journal goes with the old file. It would corrupt any other.
    if let journal = try Files.status(path + "-wal"), journal.size > 0 {
      try Files.publish(path + "-wal", as: aside + "-wal")
    }
    try Files.remove(path + "-wal")
    try Files.remove(path + "-shm")
    // A second name and not a move: if the database were missing for a moment, a crash then would
    // leave an empty store.
    if hadDatabase { try Files.link(path, as: aside) }
    try Files.publish(folder.draft, as: path)
    return hadDatabase ? aside : nil
  }

  /// Checks the file and calls `each` with every record in it. It writes nothing.
  @discardableResult
  static func load(_ sqlite: SQLite, each: (any Row) -> Void) throws -> Header {
    try checkFormat(sqlite)
    try sqlite.run("PRAGMA quick_check(1)") { result in
      let verdict = try result.text("quick_check")
      guard verdict == "ok" else { throw StorageError(.damaged, verdict.sanitized) }
    }

    do {
      try sqlite.run("SELECT kind, key, body FROM records") { record in
        let address = try Address(kind: record.text("kind"), key: record.text("key"))
        guard !Catalog.isUnknownBookkeeping(address.kind) else { return }
        each(try Catalog.row(at: address, json: record.json("body")))
      }
    } catch let refusal as Refusal {
      throw StorageError(.damaged, "a record cannot be read: \(refusal)")
    }

    let ids = try sqlite.rows("SELECT value FROM meta WHERE key = 'store'") { try $0.text("value") }
    guard let id = ids.first else { throw StorageError(.damaged, "it has no id") }
    let revs = try sqlite.rows("SELECT max(rev) AS rev FROM log") { try $0.int("rev") }
    return Header(storeID: id, rev: revs.first ?? 0)
  }

  private static func checkFormat(_ sqlite: SQLite) throws {
    let version = try sqlite.rows("PRAGMA user_version") { try $0.int("user_version") }.first ?? 0
    guard version <= format else {
      throw StorageError(
        .other,
        """
        it is from a newer Vigil (format \(version); this one reads up to \(format)). \
        It was left untouched. Upgrade Vigil
        """)
    }
    let application = try sqlite.rows("PRAGMA application_id") { try $0.int("application_id") }
    guard application == [applicationID], version > 0 else {
      throw StorageError(.damaged, "it is not a Vigil database")
    }
  }

  private static func writeTables(to path: String) throws {
    try SQLite(path).script(
      """
      PRAGMA journal_mode = OFF;
      PRAGMA application_id = \(applicationID);
      PRAGMA user_version = \(format);
      \(tables)
      """)
  }

  /// Watchers resume by a store's id and revision, and a restored store has another history.
  private static func giveNewID(to path: String) throws {
    var stamp = Stamp.now()
    let sqlite = try SQLite(path)
    // A draft needs no journal, and one left by a crash would spoil the next draft.
    try sqlite.script("PRAGMA journal_mode = OFF")
    try sqlite.run("INSERT OR REPLACE INTO meta (key, value) VALUES ('store', ?)", stamp.nextID())
  }

  private static func unusedAsideName(in folder: DataFolder) -> String {
    let plainName = "\(folder.asidePrefix)-\(Instant.now.compact)"
    var name = plainName
    var number = 1
    while Files.exists(name) || Files.exists(name + "-wal") {
      number += 1
      name = "\(plainName)-\(number)"
    }
    return name
  }
}
