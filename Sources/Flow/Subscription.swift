import Synchronization

/// Keeps a callback subscribed, or a sequence bound, until it is cancelled or dropped.
public final class Subscription: Sendable {
  private let end: Mutex<(@Sendable () -> Void)?>

  init(end: @escaping @Sendable () -> Void) {
    self.end = Mutex(end)
  }

  /// Ends the subscription and frees what it holds.
  public func cancel() {
    end.withLock { $0.take() }?()
  }

  deinit { cancel() }
}

/// A store's observers. They have a lock of their own so that one can leave at once, from anywhere.
final class Observers<State>: Sendable {
  private struct Observer {
    let ticket: Ticket = Ticket()
    let receive: @Sendable (State) -> Void
    let finish: @Sendable () -> Void
  }

  private let observers: Mutex<[Observer]> = Mutex([])

  private let count: Atomic<Int> = Atomic(0)

  var areAny: Bool { count.load(ordering: .relaxed) > 0 }

  func add(receive: @escaping @Sendable (State) -> Void, finish: @escaping @Sendable () -> Void)
    -> Subscription
  {
    count.add(1, ordering: .relaxed)
    let observer = Observer(receive: receive, finish: finish)
    observers.withLock { $0.append(observer) }
    return Subscription { [weak self, ticket = observer.ticket] in
      // Released outside the lock, since a callback may hold another subscription.
      let before = self?.observers.withLock { all in
        defer { all.removeAll { $0.ticket == ticket } }
        return all
      }
      self?.count.subtract(1, ordering: .relaxed)
      withExtendedLifetime(before) {}
    }
  }

  func publish(_ state: State) {
    for observer in observers.withLock({ $0 }) { observer.receive(state) }
  }

  func finish() {
    for observer in observers.withLock({ $0 }) { observer.finish() }
  }
}
