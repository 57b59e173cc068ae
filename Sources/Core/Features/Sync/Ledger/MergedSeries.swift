// A repeating to-do that was completed on two machines has to be left with one successor. Usually
// both have made the same. These rules see to the rest, by writes that every machine would make.
extension Transaction {
  mutating func mendSeries(in entries: [LedgerEntry]) {
    for entry in entries {
      let successors = entry.record.writes(to: SyncField.member("next")).map(\.value)
      guard successors.count > 1, let item = state.todos[entry.recordKey], let next = item.next
      else { continue }
      if state.todos[next] == nil {
        restoreSuccessor(next, of: item)
      } else {
        removeUntouched(successors.compactMap(\.string).filter { $0 != next })
      }
    }
  }

  /// It was completed on different days, which led to different dates.
  private mutating func removeUntouched(_ ids: [String]) {
    for id in ids {
      guard let second = state.todos[id], second.altered == nil else { continue }
      keepNumber(of: second.row)
      remove(second)
      record(nil, as: .todos, key: id)
    }
  }

  /// One machine completed it and took that back, which also removed the other's successor.
  private mutating func restoreSuccessor(_ id: String, of item: Item) {
    let removals = state.ledgerEntry(.todos, id).record.writes(to: SyncField.deleted)
    guard !removals.isEmpty, removals.allSatisfy({ $0.value == SyncField.deletedByUndo }),
      let completedAt = item.completedAt,
      var successor = item.successor(at: completedAt, in: stamp.zone)
    else { return }
    successor.id = id
    addWithNumbers([successor.row], of: Item.self)
    restoreHiddenAnnotations(ofTodo: id)
    record(state.table(Item.self).row(id), as: .todos, key: id)
  }
}
