import Core
import Posix

/// The open database, which no other daemon can open while this is kept.
///
/// Actions are written with `stage`, and `commit` makes all of them durable with one sync. After
/// any failure, `rollBack` must be called before the database is used again.
package final class Database {
  private static let settings: String = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    -- A short journal is soon overwritten in place, which syncs faster than one that grows.
    PRAGMA wal_autocheckpoint = 500;
    PRAGMA journal_size_limit = \(4.mebibytes);
    -- A purge rewrites the whole file instead.
    PRAGMA secure_delete = OFF;
    """

  /// Tells this store from any other, even from one that was restored from its backup.
  package let id: String
  package let log: ChangeLog

  private let retries: Retries
  private let sqlite: SQLite
  private let lock: Descriptor
  /// Edits to counters and the like, which are written once for all the actions of a commit.
  /// That saves 8% of the instructions for to-dos that are added by the hundred.
  private var bookkeeping: [Edit] = []

  /// Opens the database in a folder, or creates it, and reads the whole state.
  package static func open(in folder: DataFolder) throws -> (database: Database, state: State) {
    let lock = try folder.lock()
    let path = folder.database
    if let status = try Files.status(path, followsLinks: false) {
      // SQLite would take an empty file for a new database, and delete its journal.
      guard status.size > 0 else { throw StorageError(.damaged, "the file is empty") }
    } else {
      try DatabaseFile.create(in: folder)
    }

    let sqlite = try SQLite(path)
    var state = State()
    let header = try DatabaseFile.load(sqlite) { row in state.set(row.type, row.key, row) }
    state.rev = header.rev

    // Only now that the file is known to be sound is anything written to it.
    try Files.makePrivate(path)
    try sqlite.setCheckpointsOnClose(true)
    try sqlite.script(settings)
    sqlite.releaseMemory()
    return (Database(id: header.storeID, sqlite: sqlite, lock: lock), state)
  }

  private init(id: String, sqlite: SQLite, lock: Descriptor) {
    self.id = id
    self.sqlite = sqlite
    self.lock = lock
    log = ChangeLog(sqlite)
    retries = Retries(sqlite)
  }

  /// Writes what an action did. It is not durable until `commit`.
  package func stage(_ outcome: Outcome, of action: Action) throws {
    guard outcome.isRevision || !outcome.edits.isEmpty else { return }
    try beginIfNeeded()

    var loggedEdits = StoredEdits()
    for edit in outcome.edits {
      guard edit.isLogged else {
        bookkeeping.append(edit)
        continue
      }
      let body = edit.after?.json.bytes
      try write(body, for: edit)
      loggedEdits.append(edit, afterText: body)
    }

    if case .purge = action.body {
      try log.removeAll()
      try retries.removeAll()
    }
    if outcome.isRevision { try log.append(outcome, of: action, edits: loggedEdits) }
  }

  /// Writes the reply to a request with a `once` key, to be committed together with its change.
  package func stage(_ reply: KeptReply, for key: String) throws {
    try beginIfNeeded()
    try retries.keep(reply, for: key)
  }

  /// The reply that a request with this `once` key has had.
  package func keptReply(for key: String) throws -> KeptReply? {
    try retries.reply(for: key)
  }

  /// Returns once all that was staged is on the disk.
  package func commit() throws {
    let edits = exchange(&bookkeeping, with: []).net
    for edit in edits {
      try write(edit.after?.json.bytes, for: edit)
    }
    if sqlite.isInTransaction { try sqlite.run("COMMIT") }
  }

  /// Takes back all that was staged. A damaged file is not written to, now or on closing.
  package func rollBack(isDamaged: Bool) throws {
    bookkeeping = []
    log.didRollBack()
    if isDamaged { try sqlite.setCheckpointsOnClose(false) }
    if sqlite.isInTransaction { try sqlite.run("ROLLBACK") }
    if !isDamaged { try eraseFailedCommit() }
  }

  /// Rewrites the file, so that no free page and no journal holds deleted text.
  package func scrub() throws {
    try sqlite.script("VACUUM")
    guard try emptyJournal() else { throw StorageError(.other, "another program is reading it") }
  }

  private func beginIfNeeded() throws {
    if !sqlite.isInTransaction { try sqlite.run("BEGIN IMMEDIATE") }
  }

  /// Stores a record's JSON text, or removes the record if there is none.
  private func write(_ body: [UInt8]?, for edit: Edit) throws {
    let address = edit.address
    guard let body else {
      try sqlite.run("DELETE FROM records WHERE kind = ? AND key = ?", address.kind, address.key)
      return
    }
    try sqlite.run(
      """
      INSERT INTO records (kind, key, body) VALUES (?, ?, ?)
      ON CONFLICT DO UPDATE SET body = excluded.body
      """,
      address.kind, address.key, body)
  }

  /// A commit whose sync failed may still be whole in the journal, where a crash would revive it.
  private func eraseFailedCommit() throws {
    if try emptyJournal() { return }
    // A reader, such as a backup, keeps the journal from being emptied. But the next commit is
    // written over the beginning of the failed one, so make one that changes nothing.
    try sqlite.script("PRAGMA user_version = \(DatabaseFile.format)")
  }

  /// Moves the journal into the file, and says whether it is now empty. A reader can prevent that.
  private func emptyJournal() throws -> Bool {
    let busy = try sqlite.rows("PRAGMA wal_checkpoint(TRUNCATE)") { try $0.int("busy") }
    return busy == [0]
  }
}
