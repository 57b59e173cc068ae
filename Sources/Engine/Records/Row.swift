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
  var listLength: Int { get }

  /// Appends the text of `json`.
  func write(to output: inout [UInt8])
  func hasSameJSON(as other: any Row) -> Bool
  /// What has changed since an earlier row of the same record.
  func difference(from old: any Row) -> Difference
  /// Its JSON, with only these members.
  func json(ofMembers names: [String]) -> JSON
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
    Box<Kind>.box(self)?.record
  }
}

/// The part of a row that ``Records`` can name, although it does not know its elements to be records.
class RecordBox<Value> {
  let record: Value

  fileprivate init(holding record: Value) {
    self.record = record
  }
}

private final class Box<Kind: Record>: RecordBox<Kind>, Row, @unchecked Sendable {
  let key: String
  let unknownFields: JSONObject?

  init(_ record: Kind, unknownFields: JSONObject? = nil) {
    key = record.key
    self.unknownFields = unknownFields
    super.init(holding: record)
  }

  /// `Box` is the only row, so one of this type is known to be a `Box<Kind>`.
  static func box(_ row: some Row) -> Box? {
    row.type == Kind.self ? unsafeDowncast(row, to: Box.self) : nil
  }

  var type: any Record.Type { Kind.self }
  var ranks: [Int?] { record.ranks }
  var version: RecordVersion { record.version }
  var listLength: Int { record.listLength }

  var json: JSON {
    let known = record.json
    guard let unknownFields, let members = known.object else { return known }
    return .object(JSONObject(Array(members) + unknownFields))
  }

  func write(to output: inout [UInt8]) {
    if unknownFields == nil { record.write(to: &output) } else { json.write(to: &output) }
  }

  func hasSameJSON(as other: any Row) -> Bool {
    guard let other = Self.box(other) else { return false }
    if other === self { return true }
    return record.hasSameJSON(as: other.record) && unknownFields == other.unknownFields
  }

  func difference(from old: any Row) -> Difference {
    guard let box = Self.box(old), unknownFields == box.unknownFields else {
      return .between(old.json, json)
    }
    return record.difference(from: box.record)
  }

  func json(ofMembers names: [String]) -> JSON {
    unknownFields == nil ? record.json(ofMembers: names) : json.keeping(names)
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

  package func difference(from old: Self) -> Difference {
    .between(old.json, json)
  }

  package func json(ofMembers names: [String]) -> JSON {
    json.keeping(names)
  }

  package static var defaultRows: [any Row] { defaults.map(\.row) }

  package static func merge(
    rows: [any Row], in transaction: inout Transaction, _ merge: inout Merge
  ) throws {
    var records: [Self] = []
    records.reserveCapacity(rows.count)
    for row in rows {
      if let record = row.record(as: Self.self) { records.append(record) }
    }
    try self.merge(records, in: &transaction, &merge)
  }

  package static func restoring(_ edit: Edit, current: (any Row)?) -> (any Row)? {
    // Most records are still as the step left them, and get back the very row that they had.
    // That takes a tenth off undoing a retag.
    if isNumbered, let after = edit.after, let current, current.hasSameJSON(as: after) {
      return edit.before
    }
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

  package func difference(from earlier: Self) -> Difference {
    var old = earlier
    var new = self
    var writer = Difference.Writer()
    for field in Self.fields where !field.isSame(&old, &new) {
      writer.add(field.name, from: field.member(of: &old), to: field.member(of: &new))
    }
    return writer.finish()
  }

  package func json(ofMembers names: [String]) -> JSON {
    json(of: names.compactMap { name in Self.fields.first { field in field.name == name } })
  }
}

extension JSON {
  fileprivate func keeping(_ names: [String]) -> JSON {
    let members = (object ?? JSONObject()).filter { member in names.contains(member.key) }
    return .object(JSONObject(members))
  }
}
