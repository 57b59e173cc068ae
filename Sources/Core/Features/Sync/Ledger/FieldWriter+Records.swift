// Whole records, written as changes to their fields.
extension FieldWriter {
  /// How a record has gone.
  enum Removal {
    /// The user removed it.
    case removed
    /// The step that added it was undone.
    case undone
    /// It is not wanted as it is, but what it says stays as a conflict.
    case setAside
  }

  /// Writes a record of which the ledger has never heard.
  ///
  /// Another machine may come by the same record on its own: from the same file, a cloud copy, a
  /// tap or a repeating to-do. So these stamps depend on the record alone. Whatever has been done
  /// to the record there then holds for this version too.
  mutating func writeFirstVersion(_ fields: JSONObject, changed: Instant?) {
    let time = max(0, changed?.seconds ?? 0) * 1000
    for (field, value) in fields {
      let stamp = WriteStamp(time: time, writer: firstWriter(of: value, in: field))
      add(Write(field: field, stamp: stamp, value: value))
    }
  }

  /// Makes the entry show `fields`, by writing those that differ.
  ///
  /// With `keepsDisplaced`, the values that it showed stay as a conflict.
  mutating func update(to fields: JSONObject, keepsDisplaced: Bool = false) {
    let isReturning = entry.hasTombstone || entry.isWaiting
    let wasShown = entry.showsTexts && !entry.isWaiting
    let changesYield = yields || entry.isDeleted
    clear(SyncField.deleted)
    clear(SyncField.erased)

    let old = entry.standingFields
    let dropped = old.keys.filter { fields[$0] == nil && shape.shows($0) }
    for field in fields.keys + dropped {
      let oldValue = old[field] ?? .null
      let value = fields[field] ?? .null
      let isElement = SyncField.listAndElement(in: field) != nil
      // What a tombstone still has may be purged elsewhere, so a record that returns is written
      // anew. Its lists are not, since another machine may have removed an element.
      let isWrittenAnew = isReturning && !value.isNull && !isElement
      guard value != oldValue || isWrittenAnew else { continue }
      if keepsDisplaced, value != oldValue { keepAsRival(oldValue, of: field) }

      if field == SyncField.number {
        if oldValue.isNull { set(field, to: value) }
      } else if value.isNull, isElement {
        clear(field)
      } else if shape.isText(field) {
        // A text that the user was not shown stays, as a conflict.
        let seen = wasShown && !keepsDisplaced ? oldValue : .null
        set(field, to: value, yields: changesYield) { [seen, value, .null].contains($0.value) }
      } else if value == oldValue {
        rewrite(field, as: value)
      } else {
        set(field, to: value, yields: changesYield)
      }
    }
  }

  /// Leaves a tombstone. A text that the user was not shown stays, as a conflict.
  mutating func delete(_ removal: Removal) {
    guard !entry.hasTombstone else { return }
    set(SyncField.deleted, to: removal == .undone ? SyncField.deletedByUndo : true, yields: false)
    guard removal != .setAside else { return claim(.edited) }

    for shown in entry.standingWrites where !shape.isKeptWhenDeleted(shown.field) {
      let isRivalText = SyncField.field(rivalledBy: shown.field).map(shape.isText) ?? false
      if shape.isText(shown.field) {
        dropText(shown)
      } else if !isRivalText {
        clear(shown.field)
      }
    }
  }

  /// Takes away a text that the user has seen and discarded.
  mutating func dropText(_ shown: Write) {
    removeWrites { $0.field == shown.field && $0.value == shown.value }
    // A store that joins later may still have this text, which is then no conflict.
    let writer = firstWriter(of: shown.value, in: shown.field)
    replace(WriteStamp(time: clock.time, writer: writer), in: shown.field)
  }

  private mutating func keepAsRival(_ value: JSON, of field: String) {
    // A text's own field can hold both versions.
    let isWholeText = shape.isText(field) && SyncField.listAndElement(in: field) == nil
    let wasDropped = entry.hasTombstone && value.isNull && !shape.isKeptWhenDeleted(field)
    guard shape.isChosen(field), !isWholeText, !wasDropped else { return }
    set(SyncField.rival(of: field), to: value)
  }

  /// Two first versions of a text or of a run's times must not pass for one unless they are.
  private func firstWriter(of value: JSON, in field: String) -> String {
    guard shape.isText(field) || field == SyncField.span else { return WriteStamp.anyone }
    return "\(entry.key) \(value)".digest
  }
}
