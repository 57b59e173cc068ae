/// What can be done with the store as a whole. Undo, redo and purge are ``Operation``s instead.
enum HousekeepingAction: ClientAction {
  case wipe

  var isUndoable: Bool { true }
  var mayBeLarge: Bool { true }

  func reduce(in transaction: inout Transaction) -> ActionResult {
    switch self {
    case .wipe:
      var result = ActionResult.nothing
      if transaction.state.link(.active) != nil { result.extras.append(("leftSync", true)) }
      transaction.wipe()
      return result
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
    for type in Catalog.vigil.loggedTypes {
      let defaults = fresh.state.table(type)
      for row in old.table(type).rows {
        write(type, row.key, defaults.row(row.key))
      }
    }
    guard edits.count > editsBefore else { return }

    rememberNumbers(ofWiped: old)
    keepReceipt(for: .wipe(at: nextRev))
    raise(.wipe)
  }

  /// Has a step that takes back or brings back a wipe count as one too.
  ///
  /// A redone wipe also removes what merges have brought since it was undone.
  mutating func followWipe(through reversion: Reversion) {
    guard state.isWipe(reversion.step) else { return }
    keepReceipt(for: .wipe(at: nextRev))
    if reversion.direction == .redo, reversion.isOf(.wipe) { wipe() }
  }
}

extension State {
  /// Whether a step is a wipe, a batch with one, or an undo or redo of either.
  func isWipe(_ step: Step) -> Bool {
    step.summary == Event.Name.wipe.rawValue || hasReceipt(for: .wipe(at: step.rev))
  }
}

extension Receipt.Subject {
  fileprivate static func wipe(at rev: Int) -> Self {
    Self(key: "wipe \(rev)")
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
    case .perform, .importRecords, .revert, .revertRevision, .purge, .withKey, .refuse:
      return false
    }
  }
}
