import Synchronization

extension Store {
  /// The current state, then each later one.
  ///
  /// An observer that falls more than `buffer` states behind loses the oldest, so it always ends on the latest.
  public nonisolated func states(buffer: Int = 16) -> Values<State> {
    values(buffer: buffer, select: { $0 }, isRepeat: { _, _ in false })
  }

  /// The current value of one part of the state, then each different one. It buffers like ``states(buffer:)``.
  public nonisolated func changes<Part: Equatable & Sendable>(
    of select: @escaping @Sendable (State) -> Part, buffer: Int = 16
  ) -> Values<Part> {
    values(buffer: buffer, select: select, isRepeat: { $0 == $1 })
  }

  /// Calls `receive` with the current state, then with each later one, for as long as the subscription is kept.
  public func subscribe(_ receive: @escaping @Sendable (State) -> Void) -> Subscription {
    receive(state)
    return observers.add(receive: receive, finish: {})
  }

  /// Sends the action for each event of a sequence, for as long as the subscription is kept.
  ///
  /// If the sequence throws, `action` gets that failure and the binding ends.
  public nonisolated func bind<Events: AsyncSequence & Sendable>(
    _ events: Events,
    action: @escaping @Sendable (Result<Events.Element, Events.Failure>) -> Action?
  ) -> Subscription where Events.AsyncIterator: SendableMetatype {
    let task = Task(executorPreference: executor) { [weak self] in
      do throws(Events.Failure) {
        for try await event in events {
          guard let self else { return }
          await self.sendBound(action(.success(event)))
        }
      } catch {
        await self?.sendBound(action(.failure(error)))
      }
    }
    return Subscription { task.cancel() }
  }

  /// Sends each action of a sequence that cannot fail, for as long as the subscription is kept.
  public nonisolated func bind<Actions: AsyncSequence<Action, Never> & Sendable>(_ actions: Actions)
    -> Subscription
  where Actions.AsyncIterator: SendableMetatype {
    bind(actions) { $0.get() }
  }

  private func sendBound(_ action: Action?) {
    guard let action, !Task.isCancelled else { return }
    do { try send(action) } catch { report(.refused(action, error)) }
  }

  private nonisolated func values<Part: Sendable>(
    buffer: Int, select: @escaping @Sendable (State) -> Part,
    isRepeat: @escaping @Sendable (Part, Part) -> Bool
  ) -> Values<Part> {
    Values(isRepeat: isRepeat) { [weak self] in await self?.open(buffer, select, isRepeat) }
  }

  private func open<Part: Sendable>(
    _ buffer: Int, _ select: @escaping @Sendable (State) -> Part,
    _ isRepeat: @escaping @Sendable (Part, Part) -> Bool
  ) -> Values<Part>.Feed {
    let (stream, continuation) = AsyncStream<Part>.makeStream(
      bufferingPolicy: .bufferingNewest(max(buffer, 1)))
    let first = select(state)
    let latest = Mutex(first)
    let subscription = observers.add { state in
      let part = select(state)
      let isNew = latest.withLock { latest in
        defer { latest = part }
        return !isRepeat(latest, part)
      }
      if isNew { continuation.yield(part) }
    } finish: {
      continuation.finish()
    }
    return Values.Feed(first: first, later: stream, subscription: subscription)
  }
}
