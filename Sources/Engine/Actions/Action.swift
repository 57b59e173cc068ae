/// What the reducer takes: what is to be done, who asked, and everything impure that it needs.
package struct Action: Sendable {
  package indirect enum Body: Sendable {
    /// One of a feature's actions, from a client, a hook or a button.
    case perform(any ClientAction)
    /// Several of those as one change, all or nothing.
    case batch([Operation.BatchPart])
    /// An alarm that has come, or an effect's answer.
    case own(any DaemonAction)
    /// Takes back the edits of a step from the log.
    case revert(Step, Step.Direction)
    case purge
    case configure(Preferences)
    /// Makes the records of a store that has just been loaded agree with each other.
    case repair
  }

  package enum Origin: Sendable, Equatable {
    case client
    /// A notification's button, which the daemon itself defined.
    case button
    /// A hook's answer to the change at `rev`.
    case hook(rev: Int)
    case daemon
  }

  package let body: Body
  package let origin: Origin
  package let stamp: Stamp
  /// What watchers and the log are told was the cause.
  package let cause: Cause
  /// The action as it is written, which hooks are given.
  package let written: WrittenAction
  /// If not, the change is no undo step and no part of one, and leaves the chance to redo.
  package internal(set) var allowsUndo = true

  package init(
    _ body: Body, cause: Cause, written: WrittenAction, from origin: Origin, at stamp: Stamp
  ) {
    self.body = body
    self.cause = cause
    self.written = written
    self.origin = origin
    self.stamp = stamp
  }

  /// Whether it is one of the daemon's own whose work grows with the store or with its input.
  package var mayBeLarge: Bool {
    if case .own(let action) = body { action.mayBeLarge } else { false }
  }

  /// One of the daemon's own actions.
  package init(own action: any DaemonAction, at stamp: Stamp) {
    self.init(.own(action), writtenAs: action.command, at: stamp)
  }

  /// Puts new preferences in force.
  package init(configuring preferences: Preferences, at stamp: Stamp) {
    self.init(.configure(preferences), writtenAs: Command("configure"), at: stamp)
  }

  package init(repairingAt stamp: Stamp) {
    self.init(.repair, writtenAs: Command("repair"), at: stamp)
  }

  private init(_ body: Body, writtenAs command: Command, at stamp: Stamp) {
    let cause = Cause(rawValue: command.name)
    self.init(body, cause: cause, written: .command(command), from: .daemon, at: stamp)
  }
}

/// The main name of the action that led to a change, whichever alias it was sent by.
package struct Cause: RawRepresentable, Equatable, Sendable {
  package static let batch: Cause = Cause(rawValue: "batch")

  package let rawValue: String

  package init(rawValue: String) {
    self.rawValue = rawValue
  }
}
