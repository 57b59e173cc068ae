/// A feature's enum of the actions that clients ask for.
///
/// A ``Definition`` decodes each case from the wire, and `reduce` is one `switch` over them.
package protocol ClientAction: Sendable {
  /// Whether undo can take it back. Undo passes over a request for an effect, such as a share.
  var isUndoable: Bool { get }
  /// Whether its work grows with the store or with its input. The daemon then gives it a thread.
  var mayBeLarge: Bool { get }

  /// Applies the action, or refuses it by throwing. The engine takes back what was written.
  func reduce(in transaction: inout Transaction) throws -> ActionResult
}

/// A feature's enum of the actions that only the daemon sends: alarms, and effects' answers.
///
/// These are never decoded, so no client can send one.
package protocol DaemonAction: Sendable {
  /// Whether undo can take it back, which is right only for what the user asked for.
  var isUndoable: Bool { get }
  /// Whether its work grows with the store or with its input. The daemon then gives it a thread.
  var mayBeLarge: Bool { get }
  /// How it is written for the log and for hooks.
  var command: Command { get }

  func reduce(in transaction: inout Transaction) throws
}

extension ClientAction {
  package var mayBeLarge: Bool { false }
}

extension DaemonAction {
  package var isUndoable: Bool { false }
  package var mayBeLarge: Bool { false }
}
