import Synchronization

extension Store {
  /// The current state, then each later one.
  ///
  /// An observer that falls more than `buffer` states behind loses the oldest, so it always ends on
  /// the latest.
  public nonisolated func states(buffer: Int = 16) -> Values<State> {
    values(buffer: buffer, select: { state in state }, isRepeat: { _, _ in false })
  }

  /// The current value of one part of the state, then each different one.
  ///
  /// It buffers like ``states(buffer:)``.
  public nonisolated func changes<Part: Equatable & Sendable>(
    of select: @escaping @Sendable (State) -> Part, buffer: Int = 16
  ) -> Values<Part> {
    values(buffer: buffer, select: select, isRepeat: { previous, next in previous == next })
  }

  /// Calls `receive` with the current state, then with each later one, for as long as the
  /// subscription is kept.
  ///
  /// The store waits for each call, so none is ever skipped, and `receive` should be quick.
  public func subscribe(_ receive: @escaping @Sendable (State) -> Void) -> Subscription {
    receive(state)
    return observers.add(receive: receive, finish: {})
  }

  private nonisolated func values<Part: Sendable>(
    buffer: Int, select: @escaping @Sendable (State) -> Part,
    isRepeat: @escaping @Sendable (Part, Part) -> Bool
  ) -> Values<Part> {
    Values(isRepeat: isRepeat) { [weak self] in
      await self?.openFeed(buffer: buffer, select: select, isRepeat: isRepeat)
    }
  }

  /// Reads the current value and subscribes in one step, so that no change falls between the two.
  private func openFeed<Part: Sendable>(
    buffer: Int, select: @escaping @Sendable (State) -> Part,
    isRepeat: @escaping @Sendable (Part, Part) -> Bool
  ) -> Values<Part>.Feed {
    let later = AsyncStream<Part>.makeStream(bufferingPolicy: .bufferingNewest(max(buffer, 1)))
    let continuation = later.continuation
    let first = select(state)
    let latest = Mutex(first)

    let subscription = observers.add(
      receive: { state in
        let part = select(state)
        let previous = latest.withLock { latest in exchange(&latest, with: part) }
        // A repeat would push a real change out of the buffer.
        if isRepeat(previous, part) { return }
        continuation.yield(part)
      },
      finish: { continuation.finish() })
    return Values.Feed(first: first, later: later.stream, subscription: subscription)
  }
}
