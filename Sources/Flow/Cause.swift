/// What led to an action. An effect inherits the cause of the action that started it, and passes
/// it on to its answer.
struct Cause: Sendable {
  /// The work that a caller of `perform` is waiting for, if there is such a caller.
  var chain: Chain?
  /// How many feedback effects lie between the first action and this one.
  var round: Int = 0
}
