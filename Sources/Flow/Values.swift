/// Values of a store over time: the current one, then each later one.
///
/// Each loop over the sequence is an observer of its own, so two loops never split the values
/// between them. The sequence does not keep its store alive, and ends when the store is freed.
public struct Values<Element: Sendable>: AsyncSequence, Sendable {
  /// What one observer is given.
  struct Feed: Sendable {
    let first: Element
    let later: AsyncStream<Element>
    let subscription: Subscription
  }

  /// Whether a value is to be skipped, given the one before it.
  let isRepeat: @Sendable (Element, Element) -> Bool
  /// Subscribes to the store, or returns `nil` if it has been freed.
  let openFeed: @Sendable () async -> Feed?

  /// One observer. Dropping it ends its subscription.
  public struct AsyncIterator: AsyncIteratorProtocol {
    private struct Position {
      var previous: Element
      var later: AsyncStream<Element>.Iterator
      let subscription: Subscription
    }

    private let values: Values
    /// Is `nil` until the first value has been asked for.
    private var position: Position?

    fileprivate init(_ values: Values) {
      self.values = values
    }

    /// Waits for the next value. It returns `nil` once the store is freed or the task is cancelled.
    public mutating func next() async -> Element? {
      guard let previous = position?.previous else {
        return await subscribe()
      }

      while let value = await position?.later.next() {
        // The store sends no repeats, but a full buffer can drop what lay between two equal values.
        if values.isRepeat(previous, value) { continue }
        position?.previous = value
        return value
      }
      return nil
    }

    /// Begins to observe, and returns the current value.
    private mutating func subscribe() async -> Element? {
      guard let feed = await values.openFeed() else { return nil }
      position = Position(
        previous: feed.first, later: feed.later.makeAsyncIterator(), subscription: feed.subscription
      )
      return feed.first
    }
  }

  /// Makes a new observer, which begins with the value that is current when it is first asked.
  public func makeAsyncIterator() -> AsyncIterator {
    AsyncIterator(self)
  }
}
