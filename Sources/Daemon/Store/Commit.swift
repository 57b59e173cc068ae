import Core
import Flow

/// What one commit made durable. Nobody hears of a change before there is one of these.
struct Commit: Sendable {
  /// A revision, with the action that made it.
  struct Change: Sendable {
    let revision: Revision
    let action: Action
    /// Its place in a chain, if it is a hook's answer.
    var link: HookChain.Link?
    /// What its hooks are given, if that has been written already.
    var hookInput: [UInt8]?
  }

  /// One for each change that was submitted, in order.
  var replies: [Submission.Reply]
  /// Those that made a revision. A refusal, a retry and an action with no effect make none.
  var changes: [Change]
  let draft: VigilStore.Draft

  /// The state after all of them.
  var state: State { draft.state.state }
}
