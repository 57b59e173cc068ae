// Settling a conflict is a write like any other, so it reaches every machine.
extension Transaction {
  /// Returns the record that is kept, unless the store stays as it is.
  ///
  /// `end` is for an unfinished fast.
  mutating func settleConflict(
    _ id: String, keeping choice: SyncConflict.Choice, end: Moment?
  ) throws -> (any Row)? {
    if let fast = state.unfinishedFasts.first(where: { $0.unfinishedID == id }) {
      return try settle(unfinished: fast, keeping: choice, end: end)
    }
    if let hidden = state.hiddenTexts.first(where: { $0.id == id }) {
      try refuseUnlessCurrentOrOther(choice, end: end)
      guard choice == .current else { return try bringBack(hidden) }
      discard(hidden)
      return nil
    }
    if let hidden = state.hiddenValues.first(where: { $0.id == id }) {
      try refuseUnlessCurrentOrOther(choice, end: end)
      guard choice == .current else { return try bringBack(hidden) }
      discard(hidden)
      return nil
    }
    guard let overlap = state.openOverlaps.first(where: { $0.id == id }) else {
      throw Refusal(
        .notFound,
        "There is no conflict \(id.quoted)."
      ).suggesting(.query("sync.conflicts", "lists those that are open"))
    }
    return try settle(overlap, keeping: choice, end: end)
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

  // MARK: Texts and values

  private func refuseUnlessCurrentOrOther(_ choice: SyncConflict.Choice, end: Moment?) throws {
    let isCurrentOrOther = choice == .current || choice == .other
    if isCurrentOrOther, end == nil { return }
    throw Refusal.invalid(
      """
      This conflict is settled with current or other. \
      To combine the two, edit the record, and then keep current.
      """)
  }

  mutating func discard(_ hidden: HiddenText) {
    guard let entry = state.ledger[hidden.entry.key] else { return }
    let field = hidden.write.field
    let shown = entry.value(of: field)
    change(entry, as: hidden.shape) { writer in
      let fields = [field, SyncField.rival(of: field)]
      writer.removeWrites { fields.contains($0.field) && $0.value == hidden.write.value }
      // Another machine may be discarding the shown text just now. This way, one of them is left.
      if entry.showsTexts { writer.set(field, to: shown, yields: true) { $0.value == shown } }
      // The record's values were a part of its last conflict.
      guard entry.hiddenTexts.count == 1, !entry.showsTexts else { return }
      writer.removeWrites { $0.stamp.isKept || entry.editsUnseenByRemoval.contains($0) }
    }
  }

  private mutating func discard(_ hidden: HiddenValues) {
    let entry = hidden.entry
    let rivals = entry.rivals
    change(entry, as: hidden.shape) { writer in
      writer.removeWrites(where: entry.editsUnseenByRemoval.contains)
      writer.removeWrites { write in
        rivals.contains { SyncField.rival(of: $0.field) == write.field && $0.value == write.value }
      }
    }
  }

  /// Puts the text into its record, which ``recordChanges()`` then takes for the user's own edit.
  private mutating func bringBack(_ hidden: HiddenText) throws -> (any Row)? {
    let entry = hidden.entry
    if entry.isRunning, state.fast.run == entry.recordKey {
      var timer = state.fast
      timer.note = hidden.write.value.string
      put(timer)
      return nil
    }
    let others = entry.standingWrites.filter { $0.field != hidden.write.field }
    guard entry.span?.hasEnd ?? true,
      let row = try? hidden.shape.row(at: entry.key, from: others + [hidden.write])
    else { return try moveToJournal(hidden) }
    return try store(kept: row)
  }

  private mutating func bringBack(_ hidden: HiddenValues) throws -> (any Row)? {
    guard let row = hidden.otherVersion else {
      throw Refusal(
        .conflict, "Too little is left of the other version. Keeping current closes the conflict.")
    }
    discard(hidden)
    return try store(kept: row)
  }

  private mutating func store(kept row: any Row) throws -> (any Row)? {
    guard let type = row.type as? any Numbered.Type else { return nil }
    if let stored = state.table(type).row(row.key) {
      replace(stored, with: row, of: type)
    } else {
      addWithNumbers([withoutSecondSeries(row)], of: type)
    }
    try createTags([String]?(json: row.json["tags"]) ?? [])
    if let run = row.record(as: Fast.self) { reconcileTimer(run.timer) }
    return state.table(type).row(row.key)
  }

  /// A repeating to-do whose series has gone on without it comes back as a single one.
  private func withoutSecondSeries(_ row: any Row) -> any Row {
    guard let item = row.record(as: Item.self), !item.completed,
      !state.openOccurrences(ofSeries: [item.seriesID]).isEmpty,
      let single = try? item.applying([.recurrence(nil)], at: now)
    else { return row }
    return single.row.carrying(row.unknownFields)
  }

  /// Too little is left of the record, so the text gets a place of its own.
  private mutating func moveToJournal(_ hidden: HiddenText) throws -> any Row {
    let text = try String(json: hidden.write.value)
    discard(hidden)
    return try addTagged(Entry(id: stamp.nextID(), text: text, at: now, offset: stamp.offset)).row
  }
}
