import Synchronization

/// Those who are told of each state of a store.
///
/// They have a lock of their own, so that one can leave at once, from anywhere, without waiting for
/// the store. No callback is called or freed under that lock, since it may end a subscription.
final class Observers<State>: Sendable {
  private struct Observer {
    let ticket: Ticket
    let receive: @Sendable (State) -> Void
    let finish: @Sendable () -> Void
  }

  private let observers: Mutex<[Observer]> = Mutex([])
  /// Kept beside the list so that it can be read without the lock.
  private let count: Atomic<Int> = Atomic(0)

  var isEmpty: Bool { count.load(ordering: .relaxed) == 0 }

  /// Adds an observer for as long as the subscription is kept.
  func add(
    receive: @escaping @Sendable (State) -> Void, finish: @escaping @Sendable () -> Void
  ) -> Subscription {
    let ticket = Ticket()
    let observer = Observer(ticket: ticket, receive: receive, finish: finish)
    observers.withLock { observers in observers.append(observer) }
    count.add(1, ordering: .relaxed)
    return Subscription { [weak self] in self?.remove(ticket) }
  }

  func publish(_ state: State) {
    let snapshot = observers.withLock { observers in observers }
    for observer in snapshot {
      observer.receive(state)
    }
  }

  /// Tells each observer that no more states will come.
  func finish() {
    let snapshot = observers.withLock { observers in observers }
    for observer in snapshot {
      observer.finish()
    }
  }

  private func remove(_ ticket: Ticket) {
    let removed: Observer? = observers.withLock { observers in
      guard let index = observers.firstIndex(where: { $0.ticket == ticket }) else { return nil }
      return observers.remove(at: index)
    }
    count.subtract(1, ordering: .relaxed)
    // Its callbacks must outlive the lock.
    withExtendedLifetime(removed) {}
  }
}
