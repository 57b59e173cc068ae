import Synchronization

/// A store's running effects. Dropping it cancels them all.
final class Effects {
  /// Identifies one run of an effect.
  struct Ticket: Hashable {
    private static let issued: Atomic<Int> = Atomic(0)
    private let number: Int = issued.add(1, ordering: .relaxed).newValue
  }

  struct Running {
    let task: Task<Void, Never>
    let id: [AnyHashable]?
    let chain: Chain?
  }

  var running: [Ticket: Running] = [:]
  var named: [[AnyHashable]: Ticket] = [:]
  var cooling: [[AnyHashable]: (ticket: Ticket, task: Task<Void, Never>)] = [:]
  /// The keys of each feedback loop. A key stays after its effect ends, so that the effect runs once for it.
  var demanded: [Int: [AnyHashable: Ticket]] = [:]

  func cancel(_ ticket: Ticket?) {
    guard let ticket, let effect = running.removeValue(forKey: ticket) else { return }
    effect.task.cancel()
    effect.chain?.remove(effect.task)
  }

  deinit {
    for ticket in Array(running.keys) { cancel(ticket) }
    for (_, task) in cooling.values { task.cancel() }
  }
}

/// What led to an action.
struct Cause: Sendable {
  var chain: Chain?
  /// How many feedback effects lie between the first action and this one.
  var round: Int = 0
}
