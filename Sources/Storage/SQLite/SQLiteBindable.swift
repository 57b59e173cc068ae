internal import CSQLite

/// A value that can stand for a `?` in a statement.
protocol SQLiteBindable {
  /// Returns SQLite's result code.
  func bind(to statement: OpaquePointer?, at position: Int32) -> Int32
}

extension Int: SQLiteBindable {
  func bind(to statement: OpaquePointer?, at position: Int32) -> Int32 {
    sqlite3_bind_int64(statement, position, Int64(self))
  }
}

extension String: SQLiteBindable {
  func bind(to statement: OpaquePointer?, at position: Int32) -> Int32 {
    withCString { text in vigil_bind_text(statement, position, text, utf8.count) }
  }
}

/// Bytes are bound as text, since they are always JSON.
extension [UInt8]: SQLiteBindable {
  func bind(to statement: OpaquePointer?, at position: Int32) -> Int32 {
    self[...].bind(to: statement, at: position)
  }
}

extension ArraySlice<UInt8>: SQLiteBindable {
  func bind(to statement: OpaquePointer?, at position: Int32) -> Int32 {
    withUnsafeBytes { text in vigil_bind_text(statement, position, text.baseAddress, text.count) }
  }
}
