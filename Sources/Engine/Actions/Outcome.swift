/// What one action did.
package struct Outcome: Sendable {
  /// The store's revision after the action.
  package let rev: Int
  package let cause: Cause
  /// One edit for each record that ended up different, bookkeeping included.
  package let edits: [Edit]
  package let events: [Event]
  package let result: ActionResult
  /// Whether it counts as a change: something happened, or a visible record changed.
  package let isRevision: Bool
  package let isUndoable: Bool
  var givenSummary: String?

  /// The change as watchers and hooks see it, if the action made one.
  package var revision: Revision? {
    isRevision ? Revision(rev: rev, cause: cause, events: events, edits: edits) : nil
  }

  /// The JSON text of the reply to the action.
  package var reply: [UInt8] {
    var reply = ReplyLine.head(rev: rev)
    reply.append("result", encoding: result.value)
    for (key, value) in result.extras {
      reply.append(key, encoding: value)
    }
    if result.changedNothing { reply.append("changed", false) }
    return reply.closed()
  }

  /// A few words on the change, for the log and for undo. They hold no user's text but names.
  package var summary: String {
    if let givenSummary { return givenSummary }
    guard let subject = result.subject ?? events.first?.subject else { return cause.rawValue }
    return "\(cause.rawValue) \(subject)"
  }
}

extension Outcome {
  /// Stands in for the latest outcome until there has been an action.
  package init(nothingAt rev: Int) {
    self.init(
      rev: rev, cause: Cause(rawValue: ""), edits: [], events: [], result: .nothing,
      isRevision: false, isUndoable: false)
  }
}
