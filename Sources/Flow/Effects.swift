/// The id that a middleware gave its effect, preceded by the place of each scope that lifted it.
typealias EffectID = [AnyHashable]

/// The books that a store keeps on its effects. Dropping them cancels every effect.
///
/// An effect is in `running` from its start until it is cancelled or its answer has been dealt
/// with. Only such an effect may answer. That is how a late result is dropped, even if its task
/// ignores cancellation.
final class Effects {
  /// What asked for an effect.
  enum Origin {
    case middleware(id: EffectID?)
    /// `loop` is a position in the feature's `feedbacks`.
    case feedback(loop: Int, key: AnyHashable)
  }

  /// One run of an effect.
  struct Run {
    let task: Task<Void, Never>
    let origin: Origin
    let chain: Chain?

    /// Stops a caller of `perform` from waiting for this run.
    func leaveChain() {
      chain?.remove(task)
    }
  }

  private(set) var running: [Ticket: Run] = [:]
  /// The tasks that wait out the intervals of throttled effects.
  var cooldowns: [EffectID: (ticket: Ticket, task: Task<Void, Never>)] = [:]
  /// For each feedback loop, the keys that it has acted on. A key stays after its effect ends, so
  /// that the effect runs only once for it.
  var feedbackKeys: [[AnyHashable: Ticket]]

  private var ticketsByID: [EffectID: Ticket] = [:]

  init(feedbackCount: Int) {
    feedbackKeys = Array(repeating: [:], count: feedbackCount)
  }

  deinit {
    for ticket in Array(running.keys) {
      cancel(ticket)
    }
    for cooldown in cooldowns.values {
      cooldown.task.cancel()
    }
  }

  func add(_ run: Run, as ticket: Ticket) {
    running[ticket] = run
    if case .middleware(let id?) = run.origin {
      ticketsByID[id] = ticket
    }
    run.chain?.add(run.task)
  }

  /// Takes a run off the books, if it is still there.
  ///
  /// The caller must make it leave its chain, but only after the effects that follow from its
  /// answer have joined. Otherwise the chain would be empty for a moment, and `perform` would
  /// return early.
  func remove(_ ticket: Ticket) -> Run? {
    guard let run = running.removeValue(forKey: ticket) else { return nil }
    if case .middleware(let id?) = run.origin {
      ticketsByID[id] = nil
    }
    return run
  }

  func cancel(_ ticket: Ticket) {
    guard let run = remove(ticket) else { return }
    run.task.cancel()
    run.leaveChain()
  }

  func cancel(id: EffectID) {
    guard let ticket = ticketsByID[id] else { return }
    cancel(ticket)
  }

  /// Forgets the key of a feedback effect whose work came to nothing. If the state still has the
  /// key after the next action, it counts as new and the effect starts again. Starting it
  /// sooner would spin, since nothing has changed that could make the next try go better.
  func allowRestart(of run: Run) {
    guard case .feedback(let loop, let key) = run.origin else { return }
    feedbackKeys[loop][key] = nil
  }
}
