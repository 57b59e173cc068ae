// An undo takes a record back to what it was before a step. Another machine may have written a text
// in it since, which the user did not mean to take back. That text stays, as a conflict.

/// Tells the texts that an undo or a redo must not drop: all that its step did not leave.
///
/// Who wrote one does not matter, since a clone or a restored backup goes by this machine's name.
struct SparedTexts {
  /// The texts that the step left. Taking those back is what the user asked for.
  private let ownTexts: Set<ExactText>
  /// Whether the step settled a conflict, which is then open again.
  private let reopensConflict: Bool

  init(by reversion: Reversion) {
    let texts = reversion.step.edits.net.flatMap { edit -> [JSON] in
      guard let shape = SyncShape.of(edit.type), let row = edit.after else { return [] }
      return shape.fields(of: row.json).filter { shape.isText($0.key) }.map(\.value)
    }
    // A pomodoro's label becomes the note of each round that finishes by itself.
    let labels = reversion.step.edits.changes(of: Pomodoro.self).compactMap(\.after?.label)
    ownTexts = Set((texts.compactMap(\.string) + labels).map { ExactText($0) })
    reopensConflict =
      reversion.direction == .undo && reversion.step.summary == Event.Name.syncKeep.rawValue
  }

  func writes(in entry: LedgerEntry, as shape: SyncShape) -> [SyncedRecord.Write] {
    entry.standingWrites.filter { write in
      guard shape.isText(write.field), let text = write.value.string else { return false }
      return reopensConflict || !ownTexts.contains(ExactText(text))
    }
  }
}

extension Transaction {
  /// Puts back the notes that other machines have added to a to-do, and remarks on any other text
  /// of theirs that the reversion has displaced.
  mutating func spareOthersTexts(from reversion: inout Reversion) {
    let spared = SparedTexts(by: reversion)
    var hasNewConflict = false
    for edit in reversion.restored where edit.before != nil {
      guard let shape = SyncShape.of(edit.type) else { continue }
      let fields = edit.after.map { shape.fields(of: $0.json) }
      let writes = spared.writes(in: state.ledgerEntry(shape, edit.key), as: shape)
      for write in writes where fields?[write.field] != write.value {
        let isAnnotation = SyncField.listAndElement(in: write.field) != nil
        if isAnnotation, var item = state.todos[edit.key], let note = write.value.string {
          item.annotations.append(note)
          put(item)
        } else {
          hasNewConflict = true
        }
      }
    }
    if hasNewConflict {
      reversion.remarks.append(
        "Its latest text is kept as a conflict. \"ctl sync conflicts\" shows it.")
    }
  }
}
