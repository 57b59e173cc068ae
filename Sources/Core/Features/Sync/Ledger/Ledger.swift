/// The ledger's entries, each made whole from its ``LedgerRow`` when it is read.
struct Ledger: Sequence {
  let rows: Records<LedgerRow>

  var isEmpty: Bool { rows.isEmpty }

  subscript(key: String) -> LedgerEntry? {
    rows[key]?.entry
  }

  func makeIterator() -> some IteratorProtocol<LedgerEntry> {
    rows.lazy.map(\.entry).makeIterator()
  }

  func ordered(by index: Index<LedgerRow>, in ranks: ClosedRange<Int> = Tree.allRanks)
    -> [LedgerEntry]
  {
    rows.ordered(by: index, in: ranks).map(\.entry)
  }

  func count(in index: Index<LedgerRow>) -> Int {
    rows.count(in: index)
  }
}

extension State {
  var ledger: Ledger { Ledger(rows: records(LedgerRow.self)) }
}

extension Transaction {
  private static let detachedRows = Variable<Int>(key: "sync.detachedRows")

  /// Stores an entry whole. ``shortenLedgerRows()`` sees to it at the end of the change.
  mutating func put(_ entry: LedgerEntry) {
    put(LedgerRow(whole: entry))
  }

  /// Stores a change that was made here, and queues it to be sent.
  mutating func commit(_ change: SyncedRecord, to old: LedgerEntry) {
    guard !change.isEmpty else { return }
    var entry = old
    entry.record = old.record.merged(with: change)
    put(entry)
    queue([UnsentChanges.Group(fields: change.fields, keys: [entry.key])])
  }

  /// Has each row that this change concerns refer to its record as that is now, or to none.
  ///
  /// The database has only the current records, so no row may go on referring to an earlier version.
  mutating func shortenLedgerRows() {
    guard !state.ledger.isEmpty else { return }
    var keys: [String] = []
    var referents: Set<ObjectIdentifier> = []
    for edit in edits where edit.type == LedgerRow.self {
      guard let row: LedgerRow = edit.after?.record() else { continue }
      if let referent = row.referent {
        referents.insert(ObjectIdentifier(referent))
      } else {
        keys.append(edit.key)
      }
    }
    for edit in edits where edit.type.nature.syncFields != nil {
      if let after = edit.after, referents.contains(ObjectIdentifier(after)) { continue }
      keys.append(edit.address.text)
    }

    var done: Set<ExactText> = []
    var bodies = SharedBodies()
    for key in keys where done.insert(ExactText(key)).inserted {
      guard let entry = state.ledger[key] else { continue }
      let row = LedgerRow(entry, referringTo: state.numberedRow(atLedgerKey: key))
      put(bodies.sharing(row))
    }
  }

  /// Says whether a short row lacks its record at this launch, or did at the last.
  ///
  /// Its record has been set aside as unreadable, so the target may have what the ledger has lost.
  /// Once the record has been corrected, it is the target that may lack it.
  mutating func noteDetachedRows() -> Bool {
    let earlierCount = state[Self.detachedRows]
    let count = state.ledger.rows.ordered(by: LedgerRow.waiting).count(where: \.isDetached)
    set(Self.detachedRows, to: count)
    return count > 0 || earlierCount > 0
  }
}
