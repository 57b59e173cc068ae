/// Something that the store keeps. Storage, patches, undo and export know records only by this.
///
/// A kind has to say what it is, how it syncs and how it merges. `nature` and `merge` have no default,
/// so leaving one out does not compile. Mere bookkeeping conforms to ``BookkeepingRecord``.
package protocol Record: Coded {
  /// Its name in the state's JSON and in the database.
  static var kind: String { get }
  static var nature: Nature { get }
  static var layout: Layout { get }
  /// Whether it conforms to ``Numbered``, which supplies this.
  static var isNumbered: Bool { get }
  /// The orders, beside that of their keys, in which its records can be read.
  static var indexes: [Index<Self>] { get }
  /// What a new or wiped store holds.
  static var defaults: [Self] { get }
  /// The kinds that it refers to, which an import must therefore merge first.
  static var mergesAfter: [any Record.Type] { get }
  /// Groups of fields that only make sense together, such as a time and its offset.
  ///
  /// They are those that sync keeps together, unless a kind says otherwise.
  static var linkedFields: [[String]] { get }

  /// What tells it from the other records of its kind.
  var key: String { get }

  /// Takes the key that a decoded record was filed under, or refuses one that is not its own.
  mutating func adopt(key: String) throws

  /// Where the record with this key is in the database and in an export.
  static func address(of key: String) -> Address

  /// Supplies what an imported record lacks and can do without.
  static func complete(_ record: inout Completion)

  /// How it compares with the same record in another device's copy.
  var version: RecordVersion { get }

  /// Adds imported records to the state, keeping what is there.
  static func merge(_ records: [Self], in transaction: inout Transaction, _ merge: inout Merge)
    throws

  /// What undo leaves in place of `current`, for a change that turned `before` into `after`.
  static func restoring(_ before: Self?, after: Self?, current: Self?) -> Self?

  /// Whether the state has any of this kind that the user would miss.
  ///
  /// A store that has none of any kind counts as empty, and is not copied to the cloud.
  static func hasContent(in state: State) -> Bool

  /// Reads a stored record. A kind that has fields keeps the members that it does not know.
  static func row(key: String, json: JSON) throws -> any Row

  /// How many tags, notes and links it has.
  var listLength: Int { get }

  func difference(from old: Self) -> Difference

  /// Its JSON, with only these members.
  func json(ofMembers names: [String]) -> JSON
}

/// What a kind of record is, which decides what the store does with it.
///
/// | | In the JSON | In export and undo; reset by wipe | A change calls for a new cloud copy |
/// |---|---|---|---|
/// | `userData` | yes | yes | yes |
/// | `status` | yes | yes | no |
/// | `carried` | no | yes | yes |
/// | `bookkeeping` | no | no | no |
///
/// A status is in an export only if it says so, since most are of no use on another machine.
package enum Nature: Sendable {
  /// What the user entered, such as a to-do.
  case userData(sync: Travel)
  /// How one of this machine's services stands, such as the weather.
  case status(isExported: Bool)
  /// What a later release keeps, and this one only passes on.
  case carried
  /// The daemon's own notes. They are stored like any record, but make no revision.
  case bookkeeping

  package var isUserData: Bool {
    if case .userData = self { true } else { false }
  }

  /// Whether the user would miss records of this nature.
  package var isUsers: Bool {
    switch self {
    case .userData, .carried: true
    case .status, .bookkeeping: false
    }
  }

  var isExported: Bool {
    if case .status(let isExported) = self { isExported } else { isUsers }
  }

  /// How its records are cut up for sync, if they travel field by field.
  package var syncFields: SyncFields? {
    if case .userData(.byField(let fields)) = self { fields } else { nil }
  }
}

/// Where a record is in the database and in an export.
package struct Address: Sendable {
  package let kind: String
  package let key: String

  package init(kind: String, key: String) {
    self.kind = kind
    self.key = key
  }

  /// Both in one text, with a slash between them.
  package var text: String { kind + "/" + key }
}

/// Where the records of a kind are in the state's JSON.
package enum Layout: Sendable {
  /// Any number of records, each at `/kind/key`.
  case collection
  /// At most one record, at `/kind`. Its key is ``singleKey``.
  case single

  package static let singleKey: String = ""
}

/// A second order in which records can be read. A record without a rank is left out of it.
package final class Index<Ranked>: Sendable {
  package let rank: @Sendable (Ranked) -> Int?

  package init(_ rank: @escaping @Sendable (Ranked) -> Int?) {
    self.rank = rank
  }
}

extension Record {
  package static var layout: Layout { .collection }
  package static var isNumbered: Bool { false }
  package static var indexes: [Index<Self>] { [] }
  package static var defaults: [Self] { [] }
  package static var mergesAfter: [any Record.Type] { [] }
  package static var linkedFields: [[String]] {
    let groups = nature.syncFields?.groups ?? [:]
    return groups.keys.sorted().compactMap { groups[$0] }
  }

  /// Whether clients can see records of this kind.
  static var isVisible: Bool {
    switch nature {
    case .userData, .status: true
    case .carried, .bookkeeping: false
    }
  }
  /// Whether a change to a record of this kind is a revision.
  package static var isLogged: Bool {
    if case .bookkeeping = nature { false } else { true }
  }

  package static func address(of key: String) -> Address { Address(kind: kind, key: key) }
  package static func complete(_ record: inout Completion) {}
  package var listLength: Int { 0 }
  package var version: RecordVersion { RecordVersion(identities: [key]) }

  /// Where the record with this key is in the state's JSON.
  package static func pointer(toKey key: String) -> Pointer {
    Pointer(steps: layout == .single ? [kind] : [kind, key])
  }

  /// Reads a record that is filed under `key`.
  package init(key: String, json: JSON) throws {
    try self.init(json: json)
    try adopt(key: key)
  }

  package func adopt(key: String) throws {
    guard key.isSame(as: self.key) else {
      throw Refusal.invalid("It is filed under another key than \(self.key.quoted).")
    }
  }

  package static func restoring(_ before: Self?, after: Self?, current: Self?) -> Self? {
    // The change added the whole record.
    guard let before else { return nil }
    // The change removed it. If it has come back since, that version is the newer.
    guard let after else { return current ?? before }
    // A record that has been removed since stays so.
    return current?.takingBackFields(from: before, to: after)
  }

  package static func hasContent(in state: State) -> Bool {
    nature.isUsers && !state.records(Self.self).isEmpty
  }
}

/// A kind of record that only the daemon sees. It is never exported, so it is never merged.
///
/// The name of a new one begins with ``Catalog/localPrefix``, so that a release which does not know
/// it leaves it out of exports too.
package protocol BookkeepingRecord: Record {}

extension BookkeepingRecord {
  package static var nature: Nature { .bookkeeping }

  package static func merge(
    _ records: [Self], in transaction: inout Transaction, _ merge: inout Merge
  ) throws {
    throw Refusal.invalid("Records of the kind \(kind.quoted) cannot be imported.")
  }
}

/// A kind of bookkeeping whose stored form leaves out its key, and what another record says already.
///
/// It is loaded after all other kinds. Records with the same stored form then share their memory.
package protocol ReferringRecord: BookkeepingRecord {
  /// The record, with what it refers to.
  func resolved(in state: State) -> Self
}

extension ReferringRecord {
  /// The row for a key whose stored form is the same as this record's.
  package func row(at key: String, in state: State) throws -> any Row {
    var record = self
    try record.adopt(key: key)
    return record.resolved(in: state).row
  }
}
