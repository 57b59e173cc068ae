import Core
import Posix

/// The open database, which no other daemon can open while this is kept.
///
/// Actions are written with `stage`, and `commit` makes all of them durable with one sync. After
/// any failure, `rollBack` must be called before the database is used again.
package final class Database {
  private static let keptJournalSize = 4.mebibytes
  private static let settings: String = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    -- A short journal is soon overwritten in place, which syncs faster than one that grows.
    PRAGMA wal_autocheckpoint = 500;
    PRAGMA journal_size_limit = \(keptJournalSize);
    -- A purge rewrites the whole file instead.
    PRAGMA secure_delete = OFF;
    """

  /// Tells this store from any other, even from one that was restored from its backup.
  package let id: String
  package let log: ChangeLog
  package let setAside: SetAside

  private let folder: DataFolder
  private let retries: Retries
  private let sqlite: SQLite
  private let lock: Descriptor
  private var mark: FileMark
  /// SQLite's count of other connections' commits, when the files were last checked.
  private var dataVersion: Int
  private var size: StoreSize
  private var stagedGrowth = StoreSize()

  /// Opens the database in a folder, or creates the first one there, and reads the whole state.
  ///
  /// With `needsNewID` it counts as another store, as it must if it changed behind the daemon's back.
  package static func open(
    in folder: DataFolder, backups: Backups, needsNewID: Bool = false
  ) throws -> (database: Database, state: State) {
    try SQLite.checkVersion()
    let lock = try folder.lock()
    let path = folder.database
    if let status = try Files.status(path, followsLinks: false) {
      // SQLite would take an empty file for a new database, and delete its journal.
      guard status.size > 0 else { throw StorageError(.damaged, "the file is empty") }
    } else {
      guard try backups.isEmpty else { throw StorageError(.missing, "it is missing") }
      try DatabaseFile.create(in: folder)
    }

    let sqlite = try SQLite(path)
    let contents = try Contents(of: sqlite)
    if contents.format < DatabaseFile.format { try backups.makeBeforeUpgrade() }

    // Only now that the file is known to be sound is anything written to it.
    try Files.makePrivate(path)
    try sqlite.setCheckpointsOnClose(true)
    try sqlite.script(settings)
    try Migration.upgrade(sqlite, from: contents.format)
    let (id, loaded) = try sortOutUnreadableRows(of: contents, in: sqlite, needsNewID: needsNewID)
    sqlite.releaseMemory()
    let database = try Database(id: id, size: loaded.size, in: folder, sqlite: sqlite, lock: lock)
    return (database, loaded.state)
  }

  /// Sets aside the rows that cannot be read, and puts back those that now can.
  ///
  /// That changes the state without a revision, so the store gets a new id. The backups from
  /// before, which may have those rows whole, are then never replaced or rotated out.
  private static func sortOutUnreadableRows(
    of contents: Contents, in sqlite: SQLite, needsNewID: Bool
  ) throws -> (id: String, contents: Contents) {
    let setAside = SetAside(sqlite: sqlite)
    let readable = try setAside.recordsToPutBack()
    if let id = contents.storeID, !needsNewID, contents.unreadable.isEmpty, readable.isEmpty {
      return (id, contents)
    }

    var id = ""
    try sqlite.transaction {
      for row in contents.unreadable {
        try setAside.add(row)
      }
      for number in readable {
        try setAside.putBack(number: number)
      }
      id = try DatabaseFile.giveNewID(to: sqlite)
    }
    // Other rows may refer to those that are back.
    return (id, readable.isEmpty ? contents : try Contents(of: sqlite))
  }

  private init(id: String, size: StoreSize, in folder: DataFolder, sqlite: SQLite, lock: Descriptor)
    throws
  {
    self.id = id
    self.size = size
    self.folder = folder
    self.sqlite = sqlite
    self.lock = lock
    log = ChangeLog(sqlite)
    setAside = SetAside(sqlite: sqlite)
    retries = Retries(sqlite)
    dataVersion = try sqlite.dataVersion
    mark = try FileMark(of: folder.database)
  }

  // MARK: Changes

  /// Writes what an action did. It is not durable until `commit`.
  ///
  /// With `checksSize` it may throw ``StoreIsFull``, and has then written nothing.
  package func stage(_ outcome: Outcome, of action: Action, checksSize: Bool = false) throws {
    guard outcome.isRevision || !outcome.edits.isEmpty else { return }

    let isPurge = if case .purge = action.body { true } else { false }
    // A record's text is made once, for both its own row and the log's.
    var loggedEdits = StoredEdits()
    var writes: [(address: Address, body: Range<Int>?)] = []
    for edit in outcome.edits where edit.isLogged {
      writes.append((edit.address, loggedEdits.append(isPurge ? edit.withoutPast : edit)))
    }
    if checksSize { try (size + stagedGrowth).check(growingBy: loggedEdits.growth) }
    stagedGrowth = stagedGrowth + loggedEdits.growth

    try beginIfNeeded()
    for position in Self.writingOrder(of: writes.map(\.address)) {
      let (address, body) = writes[position]
      try write(body.map { range in loggedEdits.text[range] }, at: address)
    }
    let bookkeeping = outcome.edits.filter { edit in !edit.isLogged }
    for position in Self.writingOrder(of: bookkeeping.map(\.address)) {
      let edit = bookkeeping[position]
      try write(edit.after?.bytes[...], at: edit.address)
    }

    if isPurge {
      try log.removeAll()
      try setAside.removeAll()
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
    guard sqlite.isInTransaction else { return }
    try sqlite.run("COMMIT")
    size = size + exchange(&stagedGrowth, with: StoreSize())
    mark = mark.afterOwnWrite()
  }

  /// Cuts back the journal that a large commit has left, unless a reader still needs it.
  ///
  /// SQLite does that with the next commit, where it would hold up the event loop for 20 ms or more.
  package func shrinkJournal() throws {
    guard mark.journalSize > Self.keptJournalSize else { return }
    defer { mark = mark.afterOwnWrite() }
    try commitNothing()
  }

  /// Takes back all that was staged. A file that is not sound is not written to, even on closing.
  package func rollBack(after failure: StorageError.Kind) throws {
    stagedGrowth = StoreSize()
    log.didRollBack()
    if failure.endsUse { try sqlite.setCheckpointsOnClose(false) }
    if sqlite.isInTransaction { try sqlite.run("ROLLBACK") }
    guard !failure.endsUse, failure != .locked else { return }
    try eraseFailedCommit()
    mark = mark.afterOwnWrite()
  }

  /// Rewrites the file, so that no free page and no journal holds deleted text.
  package func scrub() throws {
    defer { mark = mark.afterOwnWrite() }
    try sqlite.script("VACUUM")
    try insistOnEmptyJournal()
  }

  /// Throws if a reader would keep ``scrub()`` from finishing.
  package func checkThatNobodyReads() throws {
    defer { mark = mark.afterOwnWrite() }
    // A reader is in the way only of a journal that has something in it.
    try commitNothing()
    try insistOnEmptyJournal()
  }

  // MARK: When the file is no longer the store

  /// Throws unless the next launch would find this file, with `state` in it.
  package func checkThatItHolds(_ state: State) throws {
    let current = try mark.renewed()
    let overwritten = StorageError(.overwritten, "it was overwritten while in use")
    do {
      let version = try sqlite.dataVersion
      let wasThroughSQLite = version != dataVersion
      guard wasThroughSQLite || current.wasWritten(since: mark) else { return }

      // Many writes do no harm, as when `sqlite3` empties the journal. Only the contents can tell.
      guard try holds(state) else {
        throw wasThroughSQLite
          ? StorageError(.altered, "another program changed it while in use") : overwritten
      }
      dataVersion = version
      mark = current
    } catch let error as StorageError where error.kind == .damaged || error.kind == .newer {
      // Any other fault says nothing about what the file holds, and may pass.
      throw overwritten
    }
  }

  /// Makes a backup of all that was committed, since after this failure the file may not have it.
  ///
  /// - Returns: The path of the backup.
  package func rescue(_ state: State, after failure: StorageError.Kind, to backups: Backups) throws
    -> String
  {
    try backups.rescue { draft in
      if failure == .displaced {
        try sqlite.copy(to: draft)
      } else {
        try DatabaseFile.write(state, storeID: id, to: draft)
      }
    }
  }

  /// Sees to it that the journal is not applied to another file that has taken this one's name.
  package func withdrawJournal(after failure: StorageError.Kind) throws {
    guard failure == .displaced || failure == .overwritten else { return }
    // Emptying it also leaves the old file whole, in case that was only moved.
    if failure == .displaced, try emptyJournal() { return }
    try DatabaseFile.moveJournalAside(in: folder)
  }

  private func holds(_ state: State) throws -> Bool {
    sqlite.releaseMemory()
    let stored = try Contents(of: sqlite)
    return stored.storeID == id && stored.state.rev == state.rev
      && StoreState(stored.state) == StoreState(state)
  }

  // MARK: Writing

  /// In the order of their keys, thousands of random ids take a third fewer reads and writes. No
  /// record is written twice at once, so the order makes no other difference.
  private static func writingOrder(of addresses: [Address]) -> [Int] {
    addresses.indices.sorted { first, second in addresses[first].key < addresses[second].key }
  }

  private func beginIfNeeded() throws {
    if !sqlite.isInTransaction { try sqlite.run("BEGIN IMMEDIATE") }
  }

  /// Stores a record's JSON text, or removes the record if there is none.
  private func write(_ body: ArraySlice<UInt8>?, at address: Address) throws {
    guard let body else {
      try sqlite.run("DELETE FROM records WHERE kind = ? AND key = ?", address.kind, address.key)
      return
    }
    try sqlite.run(
      """
      INSERT INTO records (kind, key, body) VALUES (?, ?, ?)
      ON CONFLICT (kind, key) DO UPDATE SET body = excluded.body
      """,
      address.kind, address.key, body)
  }

  /// A commit whose sync failed may still be whole in the journal, where a crash would revive it.
  private func eraseFailedCommit() throws {
    if try emptyJournal() { return }
    // A reader, such as a backup, keeps the journal from being emptied. But the next commit is
    // written over the beginning of the failed one, so make one that changes nothing.
    try commitNothing()
  }

  private func commitNothing() throws {
    try sqlite.script("PRAGMA user_version = \(DatabaseFile.format)")
  }

  private func insistOnEmptyJournal() throws {
    guard try emptyJournal() else {
      throw StorageError(.other, "another program, such as sqlite3, is reading the database")
    }
  }

  /// Moves the journal into the file, and says whether it is now empty. A reader can prevent that.
  private func emptyJournal() throws -> Bool {
    let busy = try sqlite.rows("PRAGMA wal_checkpoint(TRUNCATE)") { try $0.int("busy") }
    return busy == [0]
  }
}

extension Edit {
  /// The purge's own row in the log must not keep what the purge takes out of a status.
  fileprivate var withoutPast: Edit { Edit(type: type, key: key, before: nil, after: after) }
}
