import Core

/// The answers that hooks give to one change, and to each other's answers.
///
/// Hooks that answer their own events multiply, so a chain is bounded in depth and in total. The
/// first round is what the user set the hooks up for, and has only the limits of each run.
@Loop
final class HookChain {
  /// A run's place in its chain.
  @Loop
  struct Link {
    let chain: HookChain
    /// One for an answer to the change itself, two for an answer to that answer, and so on.
    let round: Int

    var next: Link { Link(chain: chain, round: round + 1) }

    /// Why nothing more may happen at this place, if that is so.
    var reasonToCut: String? {
      let beginning = "A chain of hooks answering hooks was cut after"
      if round > Limit.hookRounds { return "\(beginning) \(Limit.hookRounds) rounds." }
      if round > 1, chain.actionCount > Limit.chainedActions {
        return "\(beginning) \(Limit.chainedActions) actions."
      }
      return nil
    }

    /// Adds an answer to the chain's total, which may be what cuts it.
    func count(_ answer: ChangeRequest) {
      if round > 1 { chain.actionCount += answer.actionCount }
    }
  }

  private var actionCount: Int = 0
}
