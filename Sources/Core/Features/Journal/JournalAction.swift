/// What can be done with the journal.
enum JournalAction: ClientAction {
  case add(id: String?, text: String, Details)
  case update(RecordReference, text: String?, Details)
  case remove(RecordReference)

  /// What may be given beside the text. What is not given stays as it is.
  struct Details {
    let at: Moment?
    let tags: [String]?
  }

  var isUndoable: Bool { true }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    let zone = transaction.stamp.zone
    let entry: Entry
    switch self {
    case .add(let id, let text, let details):
      let new = try Entry(
        id: id ?? transaction.stamp.nextID(), text: text, at: transaction.now,
        offset: transaction.stamp.offset)
      entry = try transaction.addTagged(new.applying(details.changes(to: new, in: zone)))
      transaction.raise(.entryAdd, id: entry.id)

    case .update(let reference, let text, let details):
      let old = try transaction.state.find(Entry.self, reference)
      var changes = details.changes(to: old, in: zone)
      if let text { changes.append(.text(text)) }
      entry = try transaction.updateTagged(old.applying(changes))
      transaction.raise(.entryUpdate, id: entry.id)

    case .remove(let reference):
      entry = try transaction.state.find(Entry.self, reference)
      transaction.remove(entry)
      transaction.raise(.entryRemove, id: entry.id)
    }
    return ActionResult(record: entry)
  }
}

extension JournalAction.Details {
  fileprivate func changes(to entry: Entry, in zone: Zone) -> [Entry.Change] {
    var changes: [Entry.Change] = []
    if let tags { changes.append(.tags(tags)) }
    if let at {
      // A script that edits an entry sends its time back in UTC. That must not move its day.
      let usualOffset = at.instant == entry.at ? entry.offset : zone.offset(at.instant)
      changes.append(.at(at.instant, offset: at.offset ?? usualOffset))
    }
    return changes
  }
}
