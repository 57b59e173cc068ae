/// What undo or redo takes back: one action, and what hooks answered to it.
///
/// Redo takes back the edits of an undo, so the two work the same way.
package struct Step: Sendable {
  package enum Direction: Sendable {
    case undo
    case redo
  }

  /// Says which step is meant.
  package enum Selector: Sendable {
    /// One that undo or redo can take back: the latest, or the one that began at `rev`.
    case onStack(Direction, rev: Int?)
    /// One revision by itself, which the state names.
    case revision(@Sendable (State) throws -> Int)
  }

  /// The revision that the step began with.
  package let rev: Int
  package let summary: String
  package let edits: [Edit]
  /// False if some of its edits could not be read from the log, and are left out.
  package let isWhole: Bool
  /// Whether a client has named it by its revision, so that later steps may have built on it.
  package internal(set) var isPicked = false

  package init(rev: Int, summary: String, edits: [Edit], isWhole: Bool = true) {
    self.rev = rev
    self.summary = summary
    self.edits = edits
    self.isWhole = isWhole
  }
}
