// A series has one open occurrence. Two machines that complete the same one usually add the same
// successor, but not if they do so on different days, or one has moved it.
extension Transaction {
  /// Keeps the open occurrence that is furthest on. One that the user made or edited stays as a
  /// conflict.
  mutating func mendSeries(of entries: [LedgerEntry]) {
    let items = entries.compactMap { state.todos[$0.recordKey] }
    let series = Set(items.filter { $0.series != nil && !$0.completed }.map(\.seriesID))
    guard !series.isEmpty else { return }

    let bySeries = Dictionary(grouping: state.openOccurrences(ofSeries: series), by: \.seriesID)
    for occurrences in bySeries.values {
      guard let kept = occurrences.max(by: Item.isBehind) else { continue }
      let keptEntry = state.ledgerEntry(.todos, kept.id)
      for item in occurrences where item.id != kept.id {
        let entry = state.ledgerEntry(.todos, item.id)
        guard entry.isFromOtherMachine(than: keptEntry) else { continue }
        change(entry, as: .todos) { writer in
          guard item.altered == nil, item.series != nil else { return writer.delete(.setAside) }
          // As after an undo, a machine that has edited it meanwhile brings it back.
          writer.delete(.undone)
        }
      }
    }
  }
}

extension State {
  /// The open to-dos with which these series go on. One that the user has reopened is not one.
  func openOccurrences(ofSeries series: Set<String>) -> [Item] {
    todos.ordered(by: Item.openByUrgency).filter { item in
      guard item.recurrence != nil, series.contains(item.seriesID) else { return false }
      return successor(of: item) == nil
    }
  }
}

extension Item {
  fileprivate static func isBehind(_ first: Item, _ second: Item) -> Bool {
    let days = [first, second].map { ($0.due ?? $0.wait)?.number ?? .min }
    return (days[0], first.id) < (days[1], second.id)
  }
}

extension LedgerEntry {
  /// Two that one store had from the start, as from a file, are no fork.
  fileprivate func isFromOtherMachine(than other: LedgerEntry) -> Bool {
    let machines = [self, other].map { entry in
      Set(entry.claims.filter { Claim($0.value) == .held }.map(\.stamp.machinePrefix))
    }
    let hasClaims = !claims.isEmpty || !other.claims.isEmpty
    return hasClaims && machines[0].isDisjoint(with: machines[1])
  }
}
