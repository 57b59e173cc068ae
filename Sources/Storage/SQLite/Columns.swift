internal import CSQLite
import Core

/// The row that a statement is at, read by its columns' names. It is valid until the next row.
struct Columns {
  let statement: OpaquePointer?

  /// `NULL` reads as zero.
  func int(_ name: String) throws -> Int {
    Int(sqlite3_column_int64(statement, try position(of: name)))
  }

  func text(_ name: String) throws -> String {
    String(decoding: try buffer(name), as: UTF8.self)
  }

  func bytes(_ name: String) throws -> [UInt8] {
    Array(try buffer(name))
  }

  func byteCount(_ name: String) throws -> Int {
    try buffer(name).count
  }

  func json(_ name: String) throws -> JSON {
    try JSON(parsing: buffer(name))
  }

  private func buffer(_ name: String) throws -> UnsafeBufferPointer<UInt8> {
    let position = try position(of: name)
    let start = sqlite3_column_text(statement, position)
    let count = sqlite3_column_bytes(statement, position)
    return UnsafeBufferPointer(start: start, count: Int(count))
  }

  private func position(of name: String) throws -> Int32 {
    let position = name.withCString { name in
      (0..<sqlite3_column_count(statement)).first { position in
        sqlite3_stricmp(sqlite3_column_name(statement, position), name) == 0
      }
    }
    guard let position else { throw StorageError(.other, "a query gave no column \(name)") }
    return position
  }
}
