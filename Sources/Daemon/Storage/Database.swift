import Core
import Posix

/// The open database: the store's `load`, `stage` and `save`.
final class Database {
  let path: String
  let id: String
  let log: ChangeLog
  let retries: Retries
  /// The state as it was on opening, until the store takes it.
  var loaded: State?

  private let sqlite: SQLite
  private let lock: Descriptor
  /// Edits to counters and the like, which are written once for all the actions in a transaction.
  private var bookkeeping: [Edit] = []

  static func path(in folder: String) -> String { folder + "/vigil.db" }

  static func lock(_ folder: String) throws -> Descriptor {
    try Files.makeFolder(folder)
    try Files.makePrivate(folder)
    return try Files.lock(folder + "/lock")
      ?! StorageError(kind: .inUse, description: "another vigild is using it. Stop that one first")
  }

  init(folder: String) throws {
    path = Self.path(in: folder)
    lock = try Self.lock(folder)
    if let status = try Files.status(path, followsLinks: false) {
      // SQLite would take an empty file for a new database, and delete its journal.
      guard status.size > 0 else {
        throw StorageError(kind: .damaged, description: "the file is empty")
      }
    } else {
      try DatabaseFile.create(path)
    }
    sqlite = try SQLite(path)
    var state = State()
    (id, state.rev) = try DatabaseFile.load(sqlite) { state.set($0.type, $0.key, $0) }
    loaded = state
    try Files.makePrivate(path)
    try sqlite.trust()
    // A short journal is soon overwritten in place, which syncs faster than one that grows.
    try sqlite.script(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 500; PRAGMA journal_size_limit = 4194304; PRAGMA secure_delete = OFF"
    )
    sqlite.releaseMemory()
    log = ChangeLog(sqlite)
    retries = Retries(sqlite)
  }

  /// Writes what an action did into the open transaction.
  func stage(_ state: State, _ action: Action) throws {
    let outcome = state.outcome
    guard !outcome.edits.isEmpty || outcome.isRevision || action.once != nil else { return }
    if !sqlite.isInTransaction { try sqlite.run("BEGIN IMMEDIATE") }
    var entry = ChangeLog.Entry()
    for edit in outcome.edits {
      if edit.isVisible {
        entry.append(edit, after: try write(edit))
      } else {
        bookkeeping.append(edit)
      }
    }
    if outcome.cause == "purge" { try sqlite.script("DELETE FROM log; DELETE FROM retries") }
    if outcome.isRevision { try log.append(entry, state, action) }
    if let key = action.once {
      try retries.keep(state.reply().bytes, cause: outcome.cause, for: key)
    }
  }

  func save() throws {
    for edit in exchange(&bookkeeping, with: []).net { _ = try write(edit) }
    if sqlite.isInTransaction { try sqlite.run("COMMIT") }
  }

  /// Takes back the open transaction after a failure.
  func abandon(isDamaged: Bool) {
    bookkeeping = []
    log.forgetCachedFacts()
    Log.failure(of: "storage") {
      if isDamaged { try sqlite.trust(false) }
      if sqlite.isInTransaction { try sqlite.run("ROLLBACK") }
      // A commit whose sync failed may still be whole in the journal, where a crash would bring it back.
      if !isDamaged { try emptyJournal() }
    }
  }

  /// Rewrites the file, so that no free page and no journal holds deleted text.
  func scrub() throws {
    try sqlite.script("VACUUM")
    try emptyJournal()
  }

  /// Returns the record as it was written.
  private func write(_ edit: Edit) throws -> [UInt8]? {
    guard let body = edit.after?.json.bytes else {
      try sqlite.run(
        "DELETE FROM records WHERE kind = ? AND key = ?", .text(edit.type.kind), .text(edit.key))
      return nil
    }
    try sqlite.run(
      "INSERT INTO records VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body",
      .text(edit.type.kind),
      .text(edit.key), .bytes(body))
    return body
  }

  private func emptyJournal() throws {
    guard try sqlite.int("PRAGMA wal_checkpoint(TRUNCATE)") == 0 else {
      throw StorageError(kind: .other, description: "another program is reading it")
    }
  }
}

extension Refusal {
  /// A storage failure as users see it: the file, the cause and the cure.
  init(storage error: any Error, path: String) {
    guard let error = error as? StorageError else {
      self = error as? Refusal ?? Refusal(.storage, "The database \(path) cannot be used. \(error)")
      return
    }
    let message =
      error.kind == .damaged
      ? "The database \(path) is damaged: \(error). It was left untouched. Run \"vigild --restore\" to go back to the newest backup."
      : "The database \(path) cannot be used: \(error). Nothing was changed."
    self.init(.storage, message)
  }
}
