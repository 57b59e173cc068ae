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
  mutating func writeFirstVersion(_ fields: JSONObject, changed: Instant?) {
    let version = FirstVersion(of: entry.key, as: shape, changed: changed)
    for (field, value) in fields {
      add(version.write(of: value, to: field))
    }
  }

  /// Makes the entry show `fields`, by writing those that differ.
  ///
  /// With `keepsDisplaced`, the values that it showed stay as a conflict.
  mutating func update(to fields: JSONObject, keepsDisplaced: Bool = false) {
    let isReturning = entry.hasTombstone || entry.isWaiting
    let replacesText = entry.showsTexts && !entry.isWaiting && !keepsDisplaced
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
      write(value, over: oldValue, to: field, replacesText: replacesText, yields: changesYield)
    }
  }

  /// Writes one field of a record. Unless it `replacesText`, the old text stays as a conflict.
  mutating func write(
    _ value: JSON, over oldValue: JSON, to field: String, replacesText: Bool, yields: Bool
  ) {
    if field == SyncField.number {
      if oldValue.isNull { set(field, to: value) }
    } else if value.isNull, SyncField.listAndElement(in: field) != nil {
      clear(field)
    } else if shape.isText(field) {
      let seen = replacesText ? oldValue : .null
      set(field, to: value, yields: yields) { [seen, value, .null].contains($0.value) }
    } else if value == oldValue {
      rewrite(field, as: value)
    } else {
      set(field, to: value, yields: yields)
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
    let latestVersion = FirstVersion(key: entry.key, shape: shape, time: clock.time)
    replace(latestVersion.write(of: shown.value, to: shown.field).stamp, in: shown.field)
  }

  private mutating func keepAsRival(_ value: JSON, of field: String) {
    // A text's own field can hold both versions.
    let isWholeText = shape.isText(field) && SyncField.listAndElement(in: field) == nil
    let wasDropped = entry.hasTombstone && value.isNull && !shape.isKeptWhenDeleted(field)
    guard shape.isChosen(field), !isWholeText, !wasDropped else { return }
    set(SyncField.rival(of: field), to: value)
  }
}
