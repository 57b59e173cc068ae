/// One person's day: every record.
///
/// It is a value, and copies share their storage, so holding on to an old state costs nothing.
public struct State: Sendable {
  /// Grows by one with each change.
  public package(set) var rev: Int = 0

  /// The settings that reducers follow.
  package var preferences: Preferences = Preferences()

  /// One table for each kind of record, by its type.
  private var tables: [ObjectIdentifier: Table] = [:]

  /// The features that it is made of.
  package let catalog: Catalog

  /// Makes the state of a new store.
  package init(catalog: Catalog) {
    self.init(withoutRecordsOf: catalog)
    for type in catalog.types {
      for row in type.defaultRows {
        set(type, row.key, row)
      }
    }
  }

  /// Makes a state that lacks even the records of a new store.
  package init(withoutRecordsOf catalog: Catalog) {
    self.catalog = catalog
  }

  package func records<Kind: Record>(_: Kind.Type) -> Records<Kind> {
    Records(table(Kind.self))
  }

  package func table(_ type: any Record.Type) -> Table {
    tables[ObjectIdentifier(type)] ?? Table()
  }

  /// Sets a row, or removes it, without noting an edit.
  ///
  /// This is for loading and mirroring a state. Reducers write through a ``Transaction``.
  package mutating func set(_ type: any Record.Type, _ key: String, _ row: (any Row)?) {
    tables[ObjectIdentifier(type), default: Table()].set(key, to: row)
  }

  /// Goes back to how the records were before `edits`, which are in the order they were made.
  package mutating func rewind(_ edits: [Edit]) {
    for edit in edits.reversed() {
      set(edit.type, edit.key, edit.before)
    }
  }
}
