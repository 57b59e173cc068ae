import Core

/// What one commit made durable. Nobody hears of a change before there is one of these.
struct Commit: Sendable {
  /// A revision, with the action that made it.
  struct Change: Sendable {
    let revision: Revision
    let action: Action
    /// Its place in a chain, if it is a hook's answer.
    var link: HookChain.Link?
  }

  /// One for each change that was submitted, in order.
  let replies: [Submission.Reply]
  /// Those that made a revision. A refusal, a retry and an action with no effect make none.
  let changes: [Change]
  /// The state after all of them.
  let state: State
}
