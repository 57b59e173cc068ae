/// A ``LedgerEntry`` as the state and the database keep it.
///
/// Most of a record's fields are still as it first had them, and a ``FirstVersion``'s stamps follow
/// from its values. So a row that is **short** leaves those writes out, and refers to the record:
///
///     {"first":0,"writes":[{"stamp":"1772434800000-4be1a09c22f7d3","claim":"held"}]}
///
/// Each field of the record that has no write in the row has its first version, of that time. A row
/// is short only while the entry shows exactly that record, and has nothing else to it.
struct LedgerRow: ReferringRecord {
  /// All that is stored. Records to which the same has happened share one.
  final class Body: Sendable {
    let record: SyncedRecord
    /// The time of the writes that are left out, if the row is short.
    let firstVersionTime: Int?
    let formerNumber: Int?
    let isWaiting: Bool
    /// Its JSON text, if it was made for many rows.
    fileprivate let text: [UInt8]?

    var isShort: Bool { firstVersionTime != nil }

    init(_ entry: LedgerEntry, firstVersionTime: Int? = nil, text: [UInt8]? = nil) {
      record = entry.record
      self.firstVersionTime = firstVersionTime
      formerNumber = entry.formerNumber
      isWaiting = entry.isWaiting
      self.text = text
    }
  }

  static let kind = Catalog.localPrefix + "ledger"
  static var schema: JSON { JSON.schema }

  /// The runs that have a say in what the fast's timer shows.
  static let onTimer = index { entry in entry.isRunning || entry.isOnTimer }
  static let inConflict = index(\.hasConflict)
  static let waiting = Index<LedgerRow> { row in row.body.isWaiting || row.isDetached ? 0 : nil }
  static let byFormerNumber = Index<LedgerRow> { row in row.body.formerNumber }
  static let indexes = [onTimer, inConflict, waiting, byFormerNumber]

  private(set) var key: String
  let body: Body
  /// The record that has the values which are left out. It is the state's own, and no copy.
  private(set) var referent: (any Row)?

  /// The entry without the writes that are left out.
  var written: LedgerEntry {
    LedgerEntry(
      key: key, record: body.record, formerNumber: body.formerNumber, isWaiting: body.isWaiting)
  }

  /// Whether it is short, and its record could not be loaded.
  var isDetached: Bool { body.isShort && referent == nil }

  /// The entry with all its writes. Without its record, it waits for those to arrive again.
  var entry: LedgerEntry {
    var entry = written
    guard let version = firstVersion, let referent else {
      if isDetached { entry.isWaiting = true }
      return entry
    }
    let leftOut = version.shape.fields(of: referent.json).compactMap { field, value in
      written.record.writes(to: field).isEmpty ? version.write(of: value, to: field) : nil
    }
    entry.record = written.record.merged(with: SyncedRecord(writes: leftOut))
    return entry
  }

  var firstVersion: FirstVersion? {
    guard let time = body.firstVersionTime, let referent, let shape = SyncShape.of(referent.type)
    else {
      return nil
    }
    return FirstVersion(key: key, shape: shape, time: time)
  }

  /// An index of the whole rows that `includes` picks. It would pick no short one.
  private static func index(_ includes: @escaping @Sendable (LedgerEntry) -> Bool) -> Index<Self> {
    Index { row in !row.body.isShort && includes(row.written) ? 0 : nil }
  }
}

extension LedgerRow {
  init(whole entry: LedgerEntry) {
    self.init(key: entry.key, body: Body(entry))
  }

  /// A short row. `written` is all that is known beside the record's first version.
  init(short written: LedgerEntry, firstVersionTime: Int, referringTo record: any Row) {
    let body = Body(written, firstVersionTime: firstVersionTime)
    self.init(key: written.key, body: body, referent: record)
  }

  /// A short row if that can stand for the entry, and else a whole one.
  init(_ entry: LedgerEntry, referringTo record: (any Row)?) {
    guard let record, let shape = SyncShape.of(record.type), entry.isPlain,
      case let fields = shape.fields(of: record.json), entry.shows(exactly: fields, as: shape)
    else {
      self.init(whole: entry)
      return
    }

    let version = FirstVersion(key: entry.key, shape: shape, time: entry.versionTime)
    let writes = entry.record.writes.filter { write in
      guard let value = fields[write.field], write.stamp.time == version.time else { return true }
      return entry.record.writes(to: write.field) != [version.write(of: value, to: write.field)]
    }
    var written = entry
    written.record = SyncedRecord(writes: writes, replacements: entry.record.replacements)
    self.init(short: written, firstVersionTime: version.time, referringTo: record)
  }

  func resolved(in state: State) -> LedgerRow {
    var row = self
    if body.isShort { row.referent = state.numberedRow(atLedgerKey: key) }
    return row
  }
}

extension LedgerRow {
  var json: JSON {
    var members = JSONObject()
    members["first"] = body.firstVersionTime?.json
    members["formerNumber"] = body.formerNumber?.json
    members["isWaiting"] = body.isWaiting ? true : nil
    return body.record.json(after: members)
  }

  func write(to output: inout [UInt8]) {
    if let text = body.text { output += text } else { json.write(to: &output) }
  }

  init(json: JSON) throws {
    guard json.object != nil else { throw json.isNot("an object") }
    let written = try LedgerEntry(
      key: "", record: SyncedRecord(json: json), formerNumber: Int?(json: json["formerNumber"]),
      isWaiting: Bool?(json: json["isWaiting"]) ?? false)
    // A stamp's time can be any number, also one that `Int(json:)` refuses.
    let time = json["first"]
    guard time.isNull || time.int != nil else { throw time.isNot("a time") }
    self.init(key: "", body: Body(written, firstVersionTime: time.int))
  }

  mutating func adopt(key: String) {
    self.key = key
  }

  /// Any writes and stamps can be read again.
  func checkThatItDecodes() {}

  /// A row that refers to another version of its record counts as changed.
  func hasSameJSON(as other: LedgerRow) -> Bool {
    referent === other.referent && body.firstVersionTime == other.body.firstVersionTime
      && written == other.written
  }
}

extension LedgerEntry {
  /// Whether it is in none of the ledger's indexes, and no edit here could put it in one.
  fileprivate var isPlain: Bool {
    let hasRival = record.writes.contains { SyncField.field(rivalledBy: $0.field) != nil }
    return isRecord && !isWaiting && !isOnTimer && !hasRival && !hasConflict
  }

  /// The number may differ, since that is each machine's own.
  fileprivate func shows(exactly fields: JSONObject, as shape: SyncShape) -> Bool {
    let shown = standingWrites.filter { write in !write.value.isNull && shape.shows(write.field) }
    guard shown.count == fields.count else { return false }
    return shown.allSatisfy { write in
      guard let value = fields[write.field] else { return false }
      return write.value == value || write.field == SyncField.number
    }
  }
}

extension State {
  /// Only numbered records are many enough for their rows to be short.
  func numberedRow(atLedgerKey key: String) -> (any Row)? {
    guard let (kind, id) = key.halves(at: "/") else { return nil }
    return catalog.numberedTypes.first { type in type.kind == kind }.flatMap { table($0).row(id) }
  }
}

/// Has rows with equal bodies hold one, which has its text with it.
struct SharedBodies {
  /// Where every row is different, nothing is gained by remembering more.
  static let limit = 1000

  private var byText: [[UInt8]: LedgerRow.Body] = [:]

  mutating func sharing(_ row: LedgerRow) -> LedgerRow {
    guard row.body.isShort else { return row }
    let text = row.bytes
    if byText[text] == nil, byText.count < Self.limit {
      byText[text] = LedgerRow.Body(
        row.written, firstVersionTime: row.body.firstVersionTime, text: text)
    }
    return LedgerRow(key: row.key, body: byText[text] ?? row.body, referent: row.referent)
  }
}
