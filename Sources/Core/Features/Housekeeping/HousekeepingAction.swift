/// What can be done with the store as a whole. Undo, redo and purge are ``Operation``s instead.
enum HousekeepingAction: ClientAction {
  case wipe

  var isUndoable: Bool { true }

  func reduce(in transaction: inout Transaction) -> ActionResult {
    switch self {
    case .wipe: transaction.wipe()
    }
    return .nothing
  }
}

extension Transaction {
  /// Makes every visible kind what it is in a new store with the same preferences.
  fileprivate mutating func wipe() {
    rememberNumbersForWipe()

    var fresh = Transaction(State(), at: stamp)
    fresh.configure(preferences)
    for type in Catalog.visibleTypes {
      let defaults = fresh.state.table(type)
      for row in state.table(type).rows {
        write(type, row.key, defaults.row(row.key))
      }
    }
    raise(.wipe)
  }
}
