/// One change, as watchers, hooks and the log see it.
package struct Revision: Sendable {
  package let rev: Int
  package let cause: Cause
  package let events: [Event]
  package let edits: [Edit]

  package init(rev: Int, cause: Cause, events: [Event], edits: [Edit]) {
    self.rev = rev
    self.cause = cause
    self.events = events
    self.edits = edits
  }

  /// Whether the part of the state at `pointer` is different after this change.
  package func changes(_ pointer: Pointer) -> Bool {
    edits.contains { edit in !edit.patch(under: pointer).isEmpty }
  }

  /// The message for a watcher of `pointer`, or `nil` if the change does not concern it.
  package func message(for pointer: Pointer, withPatch: Bool = true, in vocabulary: Vocabulary)
    -> OpenObject?
  {
    let (message, changesWatchedPart) = message(
      for: pointer, events: events.map(\.json), withPatch: withPatch)
    return changesWatchedPart || isNews(to: pointer, in: vocabulary) ? message : nil
  }

  /// The message for a hook, in which each event about a record has that record.
  ///
  /// It is as this change left it, or as it was if the change removed it. For an event that changed
  /// nothing, such as a reminder, it comes from `state`.
  package func messageForHook(in state: State) -> OpenObject {
    let changedRows = edits.filter(\.isVisible).compactMap { $0.after ?? $0.before }
    let rowsByID = Dictionary(changedRows.map { ($0.key, $0) }) { first, _ in first }
    let eventsWithRecords = events.map { event in
      guard let id = event.id else { return event.json }
      let row = rowsByID[id] ?? state.numberedRow(withID: id)
      return event.json.with("record", row?.json)
    }
    return message(for: Pointer(), events: eventsWithRecords, withPatch: true).message
  }

  private func message(for pointer: Pointer, events: [JSON], withPatch: Bool) -> (
    message: OpenObject, changesWatchedPart: Bool
  ) {
    var message = OpenObject([
      "rev": rev.json,
      "cause": cause.rawValue.json,
      "events": .array(events),
    ])
    var changesWatchedPart = false
    if withPatch {
      message.append("patch") { append in
        for operation in edits.lazy.flatMap({ $0.patch(under: pointer) }) {
          changesWatchedPart = true
          append(operation)
        }
      }
    } else {
      changesWatchedPart = changes(pointer)
    }
    return (message, changesWatchedPart)
  }

  /// Whether a watcher hears of this change although its part stayed the same.
  private func isNews(to pointer: Pointer, in vocabulary: Vocabulary) -> Bool {
    let watchesEverything = pointer.steps.isEmpty
    if watchesEverything { return true }
    // A reminder changes no record, so only its event can say whom it concerns.
    let isEventOnly = !edits.contains(where: \.isVisible)
    return isEventOnly && events.contains { $0.concerns(pointer, in: vocabulary) }
  }
}
