#if canImport(Glibc)
  import Glibc
#elseif canImport(Musl)
  import Musl
#else
  import Darwin
#endif

/// Something that went wrong where there was no caller to throw to.
@nonexhaustive
public enum Problem<Action: Sendable>: Sendable, CustomStringConvertible {
  /// An action from an effect or a bound sequence was refused, or could not be saved.
  case refused(Action, any Error)
  /// Feedback kept answering feedback, and the store did not start the next effect.
  case chainStopped(rounds: Int)

  /// What happened, and the cure where there is one.
  public var description: String {
    switch self {
    case .refused(let action, let error):
      "The action \(action) was refused: \(error)"
    case .chainStopped(let rounds):
      """
      A feedback chain was stopped after \(rounds) rounds. \
      Let its key settle, or raise the feature's roundLimit.
      """
    }
  }

  /// Writes the problem to standard error, which is what a store does unless told otherwise.
  public func log() {
    let line = "Flow: \(self)\n"
    _ = write(STDERR_FILENO, line, line.utf8.count)
  }
}
