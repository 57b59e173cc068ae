import Flow

/// One person's day: every timer and record. It is a value, and copies share their storage.
public struct State: Sendable, DefaultState {
  /// Grows by one with each change.
  public package(set) var rev: Int = 0

  package var preferences: Preferences = Preferences()
  /// The time, zone and ids of the latest action.
  package var stamp: Stamp = Stamp(now: Instant(seconds: 0))
  /// What the latest action did.
  package var outcome: Outcome = Outcome()

  private var tables: [String: Table] = [:]

  /// Makes the state of a new store.
  public init() {
    for type in Catalog.types { for row in type.defaultRows { set(type, row.key, row) } }
  }

  var now: Instant { stamp.now }
  var wording: Wording {
    Wording(now: now, zone: stamp.zone, usesTwelveHours: preferences.usesTwelveHours)
  }

  func records<Kind: Record>(_: Kind.Type) -> Records<Kind> { Records(table(Kind.self)) }
  func table(_ type: any Record.Type) -> Table { tables[type.kind] ?? Table() }

  /// Sets a row without noting an edit, for loading and mirroring. It returns the row that was there.
  @discardableResult
  package mutating func set(_ type: any Record.Type, _ key: String, _ row: (any Row)?) -> (any Row)?
  {
    let old = table(type).rows.row(key)
    tables[type.kind, default: Table()].replace(old, with: row)
    return old
  }

  /// Every change passes through here, which notes it. A caller that knows the row to differ saves the comparison.
  mutating func write(
    _ type: any Record.Type, _ key: String, _ row: (any Row)?, differs: Bool = false
  ) {
    let old = table(type).rows.row(key)
    if !differs, (old == nil) == (row == nil), old?.json == row?.json { return }
    tables[type.kind, default: Table()].replace(old, with: row)
    outcome.edits.append(Edit(type: type, key: key, before: old, after: row))
  }

  mutating func put<Kind: Record>(_ record: Kind) { write(Kind.self, record.key, record.row) }
  mutating func remove<Kind: Record>(_ record: Kind) { write(Kind.self, record.key, nil) }

  /// The state as it was before `edits`.
  package mutating func rewind(_ edits: [Edit]) {
    for edit in edits { set(edit.type, edit.key, edit.before) }
  }
}

extension Record {
  static var defaultRows: [any Row] { defaults.map(\.row) }
}
