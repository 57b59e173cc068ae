import Core
import Host
import Posix

/// The file `vigil.db`: making one, putting one in place, and telling its format.
package enum DatabaseFile {
  /// The `user_version` of a file that has had every migration.
  package static let format: Int = Migration.all.count
  /// The file's `application_id`: "Vigl" in ASCII.
  private static let applicationID: Int = 0x5669_676C

  /// Begins an empty store in place of whatever is there, and says what it did.
  package static func beginAnew(in folder: DataFolder) throws -> String {
    try SQLite.checkVersion()
    let lock = try folder.lock()
    defer { withExtendedLifetime(lock) {} }
    let report = "The store is new and empty. The backups stay in \(folder.backups)."
    guard let aside = try create(in: folder) else { return report }
    return report + " The database that was there is kept as \(aside)."
  }

  /// Builds the file under another name. Half of one, left by a crash, would count as damaged.
  @discardableResult
  static func create(in folder: DataFolder) throws -> String? {
    _ = try makeEmpty(at: folder.draft)
    return try publishDraft(in: folder)
  }

  /// Writes a state as a file of its own. It has no past: its log has one row, to give its time.
  static func write(_ state: State, storeID: String, to path: String) throws {
    let sqlite = try makeEmpty(at: path)
    try sqlite.transaction {
      try setID(storeID, in: sqlite)
      for row in state.rows {
        try sqlite.run(
          "INSERT INTO records (kind, key, body) VALUES (?, ?, ?)",
          row.address.kind, row.address.key, row.bytes)
      }
      try ChangeLog(sqlite).appendEmptyRow(rev: state.rev + 1, cause: "rescue", at: .now)
    }
  }

  /// Gives the draft an id of its own and makes it the database.
  ///
  /// - Returns: The name under which the database that was there is kept, if there was one.
  @discardableResult
  static func publishDraft(in folder: DataFolder) throws -> String? {
    try giveNewID(to: openDraft(at: folder.draft))
    let path = folder.database
    let aside = unusedAsideName(in: folder)
    let hadDatabase = Files.exists(path)

    try moveJournal(in: folder, to: aside)
    // A second name and not a move: if the database were missing for a moment, a crash then would
    // leave none.
    if hadDatabase { try Files.link(path, as: aside) }
    try Files.publish(folder.draft, as: path)
    return hadDatabase ? aside : nil
  }

  /// The journal of one file would corrupt any other, so it has to go before another is opened.
  static func moveJournalAside(in folder: DataFolder) throws {
    try moveJournal(in: folder, to: unusedAsideName(in: folder))
  }

  /// The file's format, unless it is not Vigil's or is from a later release.
  static func checkedFormat(of sqlite: SQLite) throws -> Int {
    let version = try sqlite.rows("PRAGMA user_version") { try $0.int("user_version") }.first ?? 0
    guard version <= format else {
      throw StorageError(
        .newer,
        """
        it is from a newer Vigil (format \(version); this one reads up to \(format)). \
        It was left untouched. Upgrade Vigil
        """)
    }
    let application = try sqlite.rows("PRAGMA application_id") { try $0.int("application_id") }
    guard application == [applicationID], version > 0 else {
      throw StorageError(.damaged, "it is not a Vigil database")
    }
    return version
  }

  /// Watchers resume by a store's id and revision, so one with another history needs another id.
  @discardableResult
  static func giveNewID(to sqlite: SQLite) throws -> String {
    var stamp = Stamp.now()
    let id = stamp.nextID()
    try setID(id, in: sqlite)
    return id
  }

  private static func setID(_ id: String, in sqlite: SQLite) throws {
    try sqlite.run("INSERT OR REPLACE INTO meta (key, value) VALUES ('store', ?)", id)
  }

  private static func makeEmpty(at path: String) throws -> SQLite {
    try Files.write([], to: path)
    let sqlite = try openDraft(at: path)
    try sqlite.script("PRAGMA application_id = \(applicationID)")
    try Migration.upgrade(sqlite, from: 0)
    return sqlite
  }

  /// A draft is synced when it is published. A journal left by a crash would spoil the next draft.
  private static func openDraft(at path: String) throws -> SQLite {
    let sqlite = try SQLite(path)
    try sqlite.script("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
    return sqlite
  }

  private static func moveJournal(in folder: DataFolder, to aside: String) throws {
    // A file has the second kind only for a moment, when it is first opened.
    for suffix in ["-wal", "-journal"] {
      let path = folder.database + suffix
      if let journal = try Files.status(path), journal.size > 0 {
        try Files.publish(path, as: aside + suffix)
      }
      try Files.remove(path)
    }
    try Files.remove(folder.database + "-shm")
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
