// An earlier release carries the records of a kind that it does not know: those from other machines
// in its ledger, and imported ones in its state. After an upgrade each side has to get the other's.

extension Transaction {
  /// Stands for the kinds that synced when this store was last opened.
  private static let knownKinds = Variable<Int>(key: "sync.knownKinds")

  mutating func adoptNewKinds() {
    let shapes = SyncShape.ofRecords.filter { $0.type is any Numbered.Type }
    let kinds = shapes.map { $0.type.kind }
    let digest = kinds.joined(separator: " ").shortDigest
    guard state[Self.knownKinds] != digest else { return }
    set(Self.knownKinds, to: digest)

    for shape in shapes where shape.type != Fast.self {
      for row in state.table(shape.type).rows where state.ledgerEntry(shape, row.key).record.isEmpty
      {
        record(row, as: shape, key: row.key)
      }
    }
    let unshown = state.ledger.filter { entry in
      guard let shape = SyncShape.of(key: entry.key), kinds.contains(shape.type.kind) else {
        return false
      }
      return entry.isRecord && state.table(shape.type).row(entry.recordKey) == nil
    }
    show(unshown)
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
