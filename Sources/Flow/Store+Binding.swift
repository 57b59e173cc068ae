extension Store {
  /// Sends the action for each event of a sequence, for as long as the subscription is kept.
  ///
  /// If the sequence throws, `action` gets that failure and the binding ends. An action that is
  /// refused is reported as a ``Problem``, and the binding goes on.
  public nonisolated func bind<Events: AsyncSequence & Sendable>(
    _ events: Events,
    action: @escaping @Sendable (Result<Events.Element, Events.Failure>) -> Action?
  ) -> Subscription where Events.AsyncIterator: SendableMetatype {
    // The task holds the store weakly, so that a sequence with no end does not keep it alive.
    let task = Task(executorPreference: executor) { [weak self] in
      do throws(Events.Failure) {
        for try await event in events {
          guard let self else { return }
          await self.sendFromBinding(action(.success(event)))
        }
      } catch {
        await self?.sendFromBinding(action(.failure(error)))
      }
    }
    return Subscription { task.cancel() }
  }

  /// Sends each action of a sequence that cannot fail, for as long as the subscription is kept.
  public nonisolated func bind<Actions: AsyncSequence<Action, Never> & Sendable>(
    _ actions: Actions
  ) -> Subscription where Actions.AsyncIterator: SendableMetatype {
    bind(actions) { result in result.get() }
  }

  private func sendFromBinding(_ action: Action?) {
    guard let action, !Task.isCancelled else { return }
    do {
      try send(action)
    } catch {
      report(.refused(action, error))
    }
  }
}
