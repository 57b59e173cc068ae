/// What can be done with the store as a whole. Undo, redo and purge are ``Operation``s instead.
enum HousekeepingAction: ClientAction {
  case wipe

  var isUndoable: Bool { true }

  func reduce(in transaction: inout Transaction) -> ActionResult {
    switch self {
    case .wipe:
      transaction.wipe()
      return .nothing
    }
  }
}

extension Transaction {
  /// Makes every kind but bookkeeping what it is in a new store with the same preferences.
  fileprivate mutating func wipe() {
    let old = state
    let editsBefore = edits.count
    var fresh = Transaction(State(), at: stamp)
    fresh.configure(preferences)
    for type in Catalog.loggedTypes {
      let defaults = fresh.state.table(type)
      for row in old.table(type).rows {
        write(type, row.key, defaults.row(row.key))
      }
    }
    guard edits.count > editsBefore else { return }

    rememberNumbers(ofWiped: old)
    raise(.wipe)
  }
}

extension Operation {
  /// Whether it asks for a wipe, by itself or in a batch.
  package var includesWipe: Bool {
    switch self {
    case .perform(HousekeepingAction.wipe):
      return true
    case .batch(let parts):
      return parts.contains { part in
        guard case .success(HousekeepingAction.wipe) = part else { return false }
        return true
      }
    case .perform, .importRecords, .revert, .purge, .joinSync, .refuse:
      return false
    }
  }
}
