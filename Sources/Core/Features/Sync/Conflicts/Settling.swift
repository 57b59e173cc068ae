// Settling a conflict is a write like any other, so it reaches every machine.
extension Transaction {
  /// Returns the record that has the other text, if that is the one kept.
  mutating func settleConflict(_ id: String, keeping choice: SyncConflict.Choice) throws
    -> (any Row)?
  {
    if let hidden = state.hiddenTexts.first(where: { $0.id == id }) {
      switch choice {
      case .current:
        discard(hidden)
        return nil
      case .other:
        return try bringBack(hidden)
      case .both:
        throw Refusal.invalid(
          "A record has one text. To keep both, copy the other into it, and then keep current.")
      }
    }
    guard state.openOverlaps.contains(where: { $0.id == id }) else {
      throw Refusal(
        .notFound,
        "There is no conflict \(id.quoted). \"ctl sync conflicts\" lists those that are open.")
    }
    guard choice != .other else {
      throw Refusal.invalid(
        "An overlap has no other version. \"ctl history edit\" or \"ctl history rm\" ends it.")
    }
    acceptOverlaps { $0.id == id }
    return nil
  }

  /// Erases every hidden text, and all that tombstones still have of their records.
  mutating func eraseHiddenContent() {
    for hidden in state.hiddenTexts {
      discard(hidden)
    }
    for entry in state.ledger where entry.isDeleted {
      guard let shape = SyncShape.of(key: entry.key) else { continue }
      change(entry, as: shape) { $0.removeWrites { $0.field != SyncField.deleted } }
    }
  }

  /// A to-do that returns has the notes that were added elsewhere while it was gone.
  mutating func restoreHiddenAnnotations(ofTodo id: String) {
    let entry = state.ledgerEntry(.todos, id)
    guard entry.isDeleted || entry.isWaiting, var item = state.todos[id] else { return }
    let members = SyncShape.todos.members(from: entry.standingWrites)
    let notes = (members["annotations"].array ?? []).compactMap(\.string)
    item.annotations += notes.filter { note in
      !item.annotations.contains { $0.isSame(as: note) }
    }
    put(item)
  }

  private mutating func discard(_ hidden: HiddenText) {
    guard let entry = state.ledger[hidden.entry.key] else { return }
    let field = hidden.write.field
    let shown = entry.value(of: field)
    change(entry, as: hidden.shape) { writer in
      writer.removeWrites { $0.field == field && $0.value == hidden.write.value }
      // Another machine may be discarding the shown text just now. This way, one of them is left.
      if entry.isRecord { writer.set(field, to: shown) { $0.value == shown } }
    }
  }

  /// Puts the text into its record, which ``recordChanges()`` then takes for the user's own edit.
  private mutating func bringBack(_ hidden: HiddenText) throws -> (any Row)? {
    let entry = hidden.entry
    let shape = hidden.shape
    let others = entry.standingWrites.filter { $0.field != hidden.write.field }
    let isRun = !(entry.span?.hasEnd ?? true)
    guard !isRun, let row = try? shape.row(at: entry.key, from: others + [hidden.write]),
      let type = shape.type as? any Numbered.Type
    else { return try moveToJournal(hidden) }

    if let stored = state.table(type).row(row.key) {
      replace(stored, with: row, of: type)
    } else {
      addWithNumbers([row], of: type)
    }
    try createTags([String]?(json: row.json["tags"]) ?? [])
    return state.table(type).row(row.key)
  }

  /// Too little is left of the record, so the text gets a place of its own.
  private mutating func moveToJournal(_ hidden: HiddenText) throws -> any Row {
    let text = try String(json: hidden.write.value)
    discard(hidden)
    return try addTagged(Entry(id: stamp.nextID(), text: text, at: now, offset: stamp.offset)).row
  }
}
