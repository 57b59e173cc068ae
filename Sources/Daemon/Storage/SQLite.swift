import CSQLite
import Core
import Glibc

/// A failure of the database or of the disk under it.
struct StorageError: Error, CustomStringConvertible {
  enum Kind {
    case damaged
    /// Another daemon has the database.
    case inUse
    case other
  }

  let kind: Kind
  let description: String
}

/// A connection to an SQLite file, with its statements prepared once.
final class SQLite {
  enum Value {
    case int(Int)
    case text(String)
    case bytes([UInt8])
  }

  /// The row that a statement is at.
  struct Columns {
    fileprivate let statement: OpaquePointer?

    func int(_ column: Int32) -> Int { Int(sqlite3_column_int64(statement, column)) }
    func text(_ column: Int32) -> String { String(decoding: bytes(column), as: UTF8.self) }
    func json(_ column: Int32) throws -> JSON { try JSON(parsing: bytes(column)) }

    /// Valid until the statement moves on.
    func bytes(_ column: Int32) -> UnsafeBufferPointer<UInt8> {
      UnsafeBufferPointer(
        start: sqlite3_column_text(statement, column),
        count: Int(sqlite3_column_bytes(statement, column)))
    }
  }

  private var handle: OpaquePointer?
  private var statements: [UnsafePointer<UInt8>: OpaquePointer] = [:]

  /// The file is not written to on closing until `trust` is called, so a damaged one stays as it is.
  init(_ path: String, creates: Bool = false, isReadOnly: Bool = false) throws {
    let access =
      isReadOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | (creates ? SQLITE_OPEN_CREATE : 0)
    try check(sqlite3_open_v2(path, &handle, access | SQLITE_OPEN_NOMUTEX, nil))
    try check(vigil_checkpoint_on_close(handle, 0))
    guard isReadOnly || sqlite3_db_readonly(handle, "main") == 0 else {
      throw StorageError(kind: .other, description: "the file is read-only")
    }
  }

  deinit {
    for statement in statements.values { sqlite3_finalize(statement) }
    sqlite3_close(handle)
  }

  var isInTransaction: Bool { sqlite3_get_autocommit(handle) == 0 }

  func trust(_ isTrusted: Bool = true) throws {
    try check(vigil_checkpoint_on_close(handle, isTrusted ? 1 : 0))
  }
  func releaseMemory() { sqlite3_db_release_memory(handle) }

  /// Runs statements that take no values and are not worth keeping.
  func script(_ sql: String) throws { try check(sqlite3_exec(handle, sql, nil, nil, nil)) }

  func run(_ sql: StaticString, _ values: Value..., each: (Columns) throws -> Void = { _ in })
    throws
  {
    try run(sql, values, each)
  }

  func rows<Row>(_ sql: StaticString, _ values: Value..., read: (Columns) throws -> Row) throws
    -> [Row]
  {
    var rows: [Row] = []
    try run(sql, values) { rows.append(try read($0)) }
    return rows
  }

  func int(_ sql: StaticString) throws -> Int { try rows(sql) { $0.int(0) }.first ?? 0 }

  private func run(_ sql: StaticString, _ values: [Value], _ each: (Columns) throws -> Void) throws
  {
    var statement = statements[sql.utf8Start]
    if statement == nil {
      try check(
        sqlite3_prepare_v3(
          handle, sql.description, -1, UInt32(SQLITE_PREPARE_PERSISTENT), &statement, nil))
      statements[sql.utf8Start] = statement
    }
    defer {
      sqlite3_reset(statement)
      sqlite3_clear_bindings(statement)
    }
    for (index, value) in values.enumerated() {
      try check(bind(value, to: statement, at: Int32(index + 1)))
    }
    while try check(sqlite3_step(statement)) == SQLITE_ROW {
      try each(Columns(statement: statement))
    }
  }

  private func bind(_ value: Value, to statement: OpaquePointer?, at index: Int32) -> Int32 {
    let copies = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
    switch value {
    case .int(let number): return sqlite3_bind_int64(statement, index, Int64(number))
    case .text(let text):
      return sqlite3_bind_text64(
        statement, index, text, UInt64(text.utf8.count), copies, UInt8(SQLITE_UTF8))
    case .bytes(let bytes):
      return bytes.withUnsafeBytes {
        sqlite3_bind_text64(
          statement, index, $0.assumingMemoryBound(to: CChar.self).baseAddress, UInt64($0.count),
          copies,
          UInt8(SQLITE_UTF8))
      }
    }
  }

  @discardableResult
  private func check(_ code: Int32) throws -> Int32 {
    guard code != SQLITE_OK, code != SQLITE_ROW, code != SQLITE_DONE else { return code }
    let system = code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? sqlite3_system_errno(handle) : 0
    let reason =
      String(cString: sqlite3_errmsg(handle))
      + (system == 0 ? "" : " (\(String(cString: strerror(system))))")
    // The SQL here is fixed, so a plain error means that the tables are not what they should be.
    throw StorageError(
      kind: [SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR].contains(code) ? .damaged : .other,
      description: reason)
  }
}
