import Core

/// Loads the rows of a ``ReferringRecord``.
///
/// One change to thousands of records leaves thousands of these with the same text. That is decoded
/// once, and they share what it gave.
struct ReferringRecords {
  private static let cacheLimit = 1000

  private let types = Catalog.vigil.types.compactMap { $0 as? any ReferringRecord.Type }
  /// By their texts.
  private var decoded: [[UInt8]: any ReferringRecord] = [:]

  /// Returns `nil` for a row of any other kind.
  mutating func row(in columns: Columns, referringTo state: State) throws -> (any Row)? {
    let kind = try columns.text("kind")
    guard let type = types.first(where: { $0.kind == kind }) else { return nil }
    let record = try decode(columns.bytes("body"), as: type)
    return try record.row(at: columns.text("key"), in: state)
  }

  private mutating func decode(_ text: [UInt8], as type: any ReferringRecord.Type) throws
    -> any ReferringRecord
  {
    if let known = decoded[text], Swift.type(of: known) == type { return known }
    if decoded.count == Self.cacheLimit { decoded = [:] }
    let record = try type.init(json: JSON(parsing: text[...]))
    decoded[text] = record
    return record
  }
}
