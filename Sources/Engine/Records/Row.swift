/// A record of any kind, behind one reference, so that tables and edits can hold every kind.
package protocol Row: AnyObject, Sendable {
  var type: any Record.Type { get }
  var key: String { get }
  var json: JSON { get }
  /// Its rank in each of its kind's indexes.
  var ranks: [Int?] { get }
  /// Members that a later release wrote. They are in `json`, and no rule ever sees them.
  var unknownFields: JSONObject? { get }
  var version: RecordVersion { get }

  /// Appends the text of `json`.
  func write(to output: inout [UInt8])
  func hasSameJSON(as other: any Row) -> Bool
  func checkThatItDecodes() throws
  /// The same record with these as its unknown fields.
  func carrying(_ unknownFields: JSONObject?) -> any Row
}

extension Row {
  package var address: Address { type.address(of: key) }

  /// The text of `json`.
  package var bytes: [UInt8] {
    .writing(write(to:))
  }

  /// Whether they differ in more than their numbers and when they were last altered.
  package func differsInContent(from other: any Row) -> Bool {
    guard !hasSameJSON(as: other) else { return false }
    let contents = [json, other.json].map { $0.with("number", nil).with("altered", nil) }
    return contents[0] != contents[1]
  }

  /// The record, if it is of that kind.
  package func record<Kind: Record>(as _: Kind.Type = Kind.self) -> Kind? {
    // `Box` is the only row, so one of this type is known to be a `Box<Kind>`.
    type == Kind.self ? unsafeDowncast(self, to: Box<Kind>.self).record : nil
  }
}

private final class Box<Kind: Record>: Row {
  let key: String
  let record: Kind
  let unknownFields: JSONObject?

  init(_ record: Kind, unknownFields: JSONObject? = nil) {
    key = record.key
    self.record = record
    self.unknownFields = unknownFields
  }

  var type: any Record.Type { Kind.self }
  var ranks: [Int?] { record.ranks }
  var version: RecordVersion { record.version }

  var json: JSON {
    let known = record.json
    guard let unknownFields, let members = known.object else { return known }
    return .object(JSONObject(distinct: Array(members) + unknownFields))
  }

  func write(to output: inout [UInt8]) {
    if unknownFields == nil { record.write(to: &output) } else { json.write(to: &output) }
  }

  func hasSameJSON(as other: any Row) -> Bool {
    guard let otherRecord = other.record(as: Kind.self) else { return false }
    return record.hasSameJSON(as: otherRecord) && unknownFields == other.unknownFields
  }

  func checkThatItDecodes() throws {
    try record.checkThatItDecodes()
  }

  func carrying(_ fields: JSONObject?) -> any Row {
    fields == unknownFields ? self : Box(record, unknownFields: fields)
  }
}

// The bridge from rows to a kind's own, typed functions.
extension Record {
  package var row: any Row { Box(self) }
  package var ranks: [Int?] { Self.indexes.map { index in index.rank(self) } }

  package static func row(key: String, json: JSON) throws -> any Row {
    Box(try Self(key: key, json: json))
  }

  package static var defaultRows: [any Row] { defaults.map(\.row) }

  package static func merge(
    rows: [any Row], in transaction: inout Transaction, _ merge: inout Merge
  ) throws {
    var records: [Self] = []
    records.reserveCapacity(rows.count)
    records += rows.lazy.compactMap { $0.record(as: Self.self) }
    try self.merge(records, in: &transaction, &merge)
  }

  package static func restoring(_ edit: Edit, current: (any Row)?) -> (any Row)? {
    let restored = restoring(
      edit.before?.record(), after: edit.after?.record(), current: current?.record())
    let editSetUnknownFields = edit.before?.unknownFields != edit.after?.unknownFields
    let carrier = editSetUnknownFields ? edit.before : current ?? edit.before
    return restored?.row.carrying(carrier?.unknownFields)
  }
}

extension Record where Self: Fielded {
  /// Keeps the members that are not fields, which decoding passes over.
  package static func row(key: String, json: JSON) throws -> any Row {
    var (record, unknownFields) = try decode(json)
    try record.adopt(key: key)
    return Box(record, unknownFields: unknownFields)
  }
}
