/// Where a kind of record appears in the state's JSON.
package enum Layout: Sendable {
  /// At `/kind/key`.
  case collection
  /// At `/kind`. Its key is empty.
  case single
  /// Nowhere. It is stored, but makes no revision and is never undone.
  case hidden
}

/// Something the store keeps. Storage, patches and undo know records only through this.
package protocol Record: Coded {
  static var kind: String { get }
  static var layout: Layout { get }
  static var indexes: [Index<Self>] { get }
  /// What a new store holds.
  static var defaults: [Self] { get }

  var key: String { get }
  /// Its rank in each of its kind's indexes.
  var ranks: [Int?] { get }
  var row: any Row { get }

  init(key: String, json: JSON) throws
  static func row(key: String, json: JSON) throws -> any Row

  /// What undo leaves in place of `current`, for a change that turned `before` into `after`.
  static func restoring(_ before: Self?, after: Self?, current: Self?) throws -> Self?
  /// Adds imported records to the state, keeping what is there.
  static func merge(_ records: [Self], into state: inout State, report: inout MergeReport) throws
}

extension Record {
  package static var layout: Layout { .collection }
  package static var indexes: [Index<Self>] { [] }
  package static var defaults: [Self] { [] }

  package init(key: String, json: JSON) throws {
    try self.init(json: json)
    guard key.isSame(as: self.key) else {
      throw Refusal.invalid("It is filed under another key than \(self.key.quoted).")
    }
  }

  /// Takes back only the fields that the change set, since a hook may have set others after it.
  package static func restoring(_ before: Self?, after: Self?, current: Self?) throws -> Self? {
    guard let before, let after else { return before }
    guard let current else { return nil }
    guard let old = before.json.object, let new = after.json.object else { return before }
    let changed = (old.keys + new.keys).filter { old[$0] != new[$0] }
    return try Self(key: before.key, json: changed.reduce(current.json) { $0.with($1, old[$1]) })
  }

  package static func merge(_ records: [Self], into state: inout State, report: inout MergeReport)
    throws
  {}

  package static func row(key: String, json: JSON) throws -> any Row {
    Box(try Self(key: key, json: json))
  }
  package var row: any Row { Box(self) }
  package var ranks: [Int?] { Self.indexes.map { $0.rank(self) } }

  static func merge(rows: [any Row], into state: inout State, report: inout MergeReport) throws {
    try merge(rows.compactMap { $0.record(as: Self.self) }, into: &state, report: &report)
  }

  static func restoring(_ edit: Edit, current: (any Row)?) throws -> (any Row)? {
    try restoring(edit.before?.record(), after: edit.after?.record(), current: current?.record())?
      .row
  }
}

/// A second order in which records can be read. A record without a rank is left out of it.
package final class Index<Ranked>: Sendable {
  let rank: @Sendable (Ranked) -> Int?

  init(_ rank: @escaping @Sendable (Ranked) -> Int?) { self.rank = rank }
}

/// A record of any kind, behind one reference.
package protocol Row: AnyObject, Sendable {
  var type: any Record.Type { get }
  var key: String { get }
  var json: JSON { get }
  var ranks: [Int?] { get }
}

extension Row {
  package func record<Kind: Record>(as _: Kind.Type = Kind.self) -> Kind? {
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
