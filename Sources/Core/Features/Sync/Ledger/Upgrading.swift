// An earlier release carries the kinds, lists and stopwatch that it does not know: those from other
// machines in its ledger, and imported ones in its state. After an upgrade each side has to get the
// other's.

extension Transaction {
  /// Stands for the kinds and lists that synced when this store was last opened.
  private static let knownShapes = Variable<Int>(key: "sync.knownKinds")
  private static let numberedShapes = SyncShape.ofRecords.filter { $0.type.isNumbered }

  /// Notes that the ledger has the kinds and lists of this release, and says whether that is news.
  @discardableResult
  mutating func noteKnownShapes() -> Bool {
    let names = Self.numberedShapes.flatMap { shape in [shape.type.kind] + shape.lists }
    let digest = names.joined(separator: " ").shortDigest
    defer { set(Self.knownShapes, to: digest) }
    return state[Self.knownShapes] != digest
  }

  mutating func adoptNewShapes() {
    guard noteKnownShapes() else { return }
    for shape in Self.numberedShapes where shape.type != Fast.self {
      for row in state.table(shape.type).rows
      where state.ledger.rows[shape.ledgerKey(for: row.key)] == nil {
        record(row, as: shape, key: row.key)
      }
    }
    // A short row shows its record as that is.
    show(state.ledger.rows.lazy.filter { !$0.body.isShort }.map(\.entry).filter(state.lacksPart))
    showStopwatch()
  }
}

extension State {
  /// Whether an entry's record is missing here, or some of a list in it.
  fileprivate func lacksPart(of entry: LedgerEntry) -> Bool {
    guard entry.isRecord, let shape = SyncShape.of(key: entry.key), shape.type.isNumbered
    else { return false }
    guard let stored = table(shape.type).row(entry.recordKey)?.json else { return true }
    let members = shape.members(from: entry.standingWrites)
    return shape.lists.contains { list in members[list].array != stored[list].array ?? [] }
  }
}

extension LedgerEntry {
  /// Whether an earlier release wrote it, for a kind that this one knows. That machine writes the
  /// record again after its upgrade, so this entry waits for nothing.
  var isOfKindNowKnown: Bool {
    guard SyncShape.of(key: key)?.type == RawRecord.self else { return false }
    return Catalog.vigil.type(of: RawRecord.address(of: recordKey).kind)?.nature.isUserData ?? false
  }
}
