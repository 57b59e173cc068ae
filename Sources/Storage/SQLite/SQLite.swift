internal import CSQLite
import Core
import Posix

/// A connection to an SQLite file, for one thread. Each statement is prepared once.
///
/// SQL is a `StaticString` and values are bound, so no user's text can become a part of a query.
final class SQLite {
  enum Access {
    case readOnly
    case readAndWrite
  }

  /// The first with `VACUUM INTO`, as `sqlite3_libversion_number` writes it, and as people do.
  private static let oldestVersion: (number: Int32, text: String) = (3_027_000, "3.27")

  private var handle: OpaquePointer?
  /// By the address of their text, which a `StaticString` keeps for good.
  private var statements: [UnsafePointer<UInt8>: OpaquePointer] = [:]

  /// An older library would fail on some statement, which looks like damage to the file.
  static func checkVersion() throws {
    guard sqlite3_libversion_number() < oldestVersion.number else { return }
    let version = String(cString: sqlite3_libversion())
    throw StorageError(
      .other,
      "this system's SQLite, \(version), is too old. Vigil needs \(oldestVersion.text) or later")
  }

  /// Opens a file that exists. Closing writes nothing to it until `setCheckpointsOnClose`.
  init(_ path: String, _ access: Access = .readAndWrite) throws {
    let flags = access == .readOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE
    try check(sqlite3_open_v2(path, &handle, flags | SQLITE_OPEN_NOMUTEX, nil))
    try setCheckpointsOnClose(false)
    try check(sqlite3_busy_timeout(handle, Int32(Limit.lockSeconds * 1000)))
    // SQLite falls back to reading without a word.
    if access == .readAndWrite, sqlite3_db_readonly(handle, "main") != 0 {
      throw StorageError(.other, "the file is read-only")
    }
  }

  deinit {
    for statement in statements.values {
      sqlite3_finalize(statement)
    }
    sqlite3_close(handle)
  }

  var isInTransaction: Bool { sqlite3_get_autocommit(handle) == 0 }

  /// Changes whenever another connection has written to the file.
  var dataVersion: Int {
    get throws { try rows("PRAGMA data_version") { try $0.int("data_version") }.first ?? 0 }
  }

  /// Whether closing moves the journal into the file. A damaged file must stay as it is.
  func setCheckpointsOnClose(_ isEnabled: Bool) throws {
    try check(vigil_checkpoint_on_close(handle, isEnabled ? 1 : 0))
  }

  /// Drops the cache of pages.
  func releaseMemory() {
    sqlite3_db_release_memory(handle)
  }

  /// Writes all that is committed to another file, which is made anew.
  func copy(to path: String) throws {
    // VACUUM INTO takes only a file that is missing or empty.
    try Files.overwrite(path, with: [])
    try run("VACUUM INTO ?", path)
  }

  /// Runs statements that take no values and are not worth keeping.
  func script(_ sql: String) throws {
    try check(sqlite3_exec(handle, sql, nil, nil, nil))
  }

  /// Runs `body` in a transaction, so that all of its writes are made or none is.
  func transaction(_ body: () throws -> Void) throws {
    try run("BEGIN IMMEDIATE")
    do {
      try body()
      try run("COMMIT")
    } catch {
      if isInTransaction { try run("ROLLBACK") }
      throw error
    }
  }

  /// Runs a statement with a value for each `?`, and calls `each` with every row that it gives.
  func run(
    _ sql: StaticString, _ values: any SQLiteBindable...,
    each: (Columns) throws -> Void = { _ in }
  ) throws {
    try run(sql, values: values, each: each)
  }

  /// Runs a query, and returns what `read` makes of each row.
  func rows<Value>(
    _ sql: StaticString, _ values: any SQLiteBindable..., read: (Columns) throws -> Value
  ) throws -> [Value] {
    var rows: [Value] = []
    try run(sql, values: values) { columns in rows.append(try read(columns)) }
    return rows
  }

  private func run(
    _ sql: StaticString, values: [any SQLiteBindable], each: (Columns) throws -> Void
  ) throws {
    let statement = try prepared(sql)
    defer {
      sqlite3_reset(statement)
      sqlite3_clear_bindings(statement)
    }
    for (index, value) in values.enumerated() {
      // SQLite counts parameters from one.
      try check(value.bind(to: statement, at: Int32(index + 1)))
    }
    while try check(sqlite3_step(statement)) == SQLITE_ROW {
      try each(Columns(statement: statement))
    }
  }

  private func prepared(_ sql: StaticString) throws -> OpaquePointer? {
    if let statement = statements[sql.utf8Start] { return statement }
    var statement: OpaquePointer?
    let length = Int32(sql.utf8CodeUnitCount)
    let flags = UInt32(SQLITE_PREPARE_PERSISTENT)
    try check(sqlite3_prepare_v3(handle, sql.description, length, flags, &statement, nil))
    statements[sql.utf8Start] = statement
    return statement
  }

  @discardableResult
  private func check(_ code: Int32) throws -> Int32 {
    switch code {
    case SQLITE_OK, SQLITE_ROW, SQLITE_DONE:
      return code
    // The SQL here is fixed, so a plain error means that the tables are not what they should be.
    case SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR:
      throw StorageError(.damaged, message)
    case SQLITE_BUSY:
      throw StorageError(
        .locked,
        """
        another program, such as sqlite3, has kept it locked for over \(Limit.lockSeconds) \
        seconds. End its transaction or close it, and try again
        """)
    case SQLITE_IOERR, SQLITE_CANTOPEN:
      throw StorageError(.other, message + systemsReason)
    default:
      throw StorageError(.other, message)
    }
  }

  private var message: String { String(cString: sqlite3_errmsg(handle)) }

  /// What the failed system call said, in brackets, if one failed.
  private var systemsReason: String {
    let number = sqlite3_system_errno(handle)
    return number == 0 ? "" : " (\(ErrorNumber(rawValue: number)))"
  }
}
