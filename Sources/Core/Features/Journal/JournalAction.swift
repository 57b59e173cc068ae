/// What can be done with the journal.
enum JournalAction: ClientAction {
  case add(id: String?, text: String, Details)
  case update(RecordReference, text: String?, Details, replacing: ReplacedValues)
  case remove(RecordReference)

  /// What may be given beside the text. What is not given stays as it is.
  struct Details {
    let at: Moment?
    let tags: TagChanges
    /// Whether the text's `@words` become tags.
    let findsTags: Bool
  }

  var isUndoable: Bool { true }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    let entry: Entry
    switch self {
    case .add(let id, let text, let details):
      let new = try Entry(
        id: id ?? transaction.stamp.nextID(), text: text, at: transaction.now,
        offset: transaction.stamp.offset)
      entry = try transaction.addTagged(
        new.applying(details.changes(to: new, newText: nil, in: transaction)))
      transaction.raise(.entryAdd, id: entry.id)

    case .update(let reference, let text, let details, let replaced):
      let old = try transaction.state.find(Entry.self, reference)
      let changed = try old.applying(details.changes(to: old, newText: text, in: transaction))
      try replaced.check(changing: old, to: changed, called: "entry")
      entry = try transaction.updateTagged(changed)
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
  fileprivate func changes(to entry: Entry, newText: String?, in transaction: Transaction)
    -> [Entry.Change]
  {
    let state = transaction.state
    let zone = transaction.stamp.zone
    let newTags = tags.applied(to: entry.tags, in: state) { tags in
      findsTags ? entry.tags(tags, followingWordsOf: newText, in: state) : tags
    }
    var changes: [Entry.Change] = [.tags(newTags)]
    if let newText { changes.append(.text(newText)) }
    if let at {
      // A script that edits an entry sends its time back in UTC. That must not move its day.
      let usualOffset = at.instant == entry.at ? entry.offset : zone.offset(at.instant)
      changes.append(.at(at.instant, offset: at.offset ?? usualOffset))
    }
    return changes
  }
}

extension Entry {
  /// `tags` with those that the `@words` of its text bring, or of the text that replaces it.
  ///
  /// A tag goes with a word that the new text drops. A word that stays does not bring back a tag
  /// which has been renamed or removed since, as may be so for any entry that has been altered.
  fileprivate func tags(_ tags: [String], followingWordsOf newText: String?, in state: State)
    -> [String]
  {
    let oldWords = Entry.tags(in: text)
    guard let newText else { return state.tags([], adding: tags + oldWords) }
    let newWords = Entry.tags(in: newText)
    let oldPaths = Set(oldWords.map(TagPath.init))
    let dropped = oldPaths.subtracting(newWords.map(TagPath.init))
    let settled = altered == nil ? [] : oldPaths
    let staying = tags.filter { name in !dropped.contains(TagPath(name)) }
    let arriving = newWords.filter { name in !settled.contains(TagPath(name)) }
    return state.tags(staying, adding: arriving)
  }
}
