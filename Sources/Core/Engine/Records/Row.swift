/// A record of any kind, behind one reference, so that tables and edits can hold every kind.
package protocol Row: AnyObject, Sendable {
  var type: any Record.Type { get }
  var key: String { get }
  var json: JSON { get }
  /// Its rank in each of its kind's indexes.
  var ranks: [Int?] { get }
}

extension Row {
  /// The record, if it is of that kind.
  package func record<Kind: Record>(as _: Kind.Type = Kind.self) -> Kind? {
    // `Box` is the only row, so one of this type is known to be a `Box<Kind>`.
    type == Kind.self ? unsafeDowncast(self, to: Box<Kind>.self).record : nil
  }
}

private final class Box<Kind: Record>: Row {
  let key: String
  let record: Kind

  init(_ record: Kind) {
    key = record.key
    self.record = record
  }

  var type: any Record.Type { Kind.self }
  var json: JSON { record.json }
  var ranks: [Int?] { record.ranks }
}

// The bridge from rows to a kind's own, typed functions.
extension Record {
  package var row: any Row { Box(self) }
  package var ranks: [Int?] { Self.indexes.map { index in index.rank(self) } }

  package static func row(key: String, json: JSON) throws -> any Row {
    Box(try Self(key: key, json: json))
  }

  static var defaultRows: [any Row] { defaults.map(\.row) }

  static func merge(
    rows: [any Row], in transaction: inout Transaction, report: inout MergeReport
  ) throws {
    let records = rows.compactMap { $0.record(as: Self.self) }
    try merge(records, in: &transaction, report: &report)
  }

  static func restoring(_ edit: Edit, current: (any Row)?) -> (any Row)? {
    let restored = restoring(
      edit.before?.record(), after: edit.after?.record(), current: current?.record())
    return restored?.row
  }
}
