// An earlier release carries the kinds, lists and stopwatch that it does not know: those from other
// machines in its ledger, and imported ones in its state. After an upgrade each side has to get the
// other's.

extension Transaction {
  /// Stands for the kinds and lists that synced when this store was last opened.
  private static let knownShapes = Variable<Int>(key: "sync.knownKinds")

  mutating func adoptNewShapes() {
    let shapes = SyncShape.ofRecords.filter { $0.type is any Numbered.Type }
    let names = shapes.flatMap { shape in [shape.type.kind] + shape.lists }
    let digest = names.joined(separator: " ").shortDigest
    guard state[Self.knownShapes] != digest else { return }
    set(Self.knownShapes, to: digest)

    for shape in shapes where shape.type != Fast.self {
      for row in state.table(shape.type).rows where state.ledgerEntry(shape, row.key).record.isEmpty
      {
        record(row, as: shape, key: row.key)
      }
    }
    show(state.ledger.filter(state.lacksPart))
    showStopwatch()
  }
}

extension State {
  /// Whether an entry's record is missing here, or some of a list in it.
  fileprivate func lacksPart(of entry: LedgerEntry) -> Bool {
    guard entry.isRecord, let shape = SyncShape.of(key: entry.key), shape.type is any Numbered.Type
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
