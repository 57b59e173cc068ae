/// What undo or redo takes back: one action, and what hooks answered to it.
///
/// Redo takes back the edits of an undo, so the two work the same way.
package struct Step: Sendable {
  package enum Direction: Sendable {
    case undo
    case redo
  }

  /// The revision that the step began with.
  package let rev: Int
  package let summary: String
  package let edits: [Edit]

  package init(rev: Int, summary: String, edits: [Edit]) {
    self.rev = rev
    self.summary = summary
    self.edits = edits
  }
}
