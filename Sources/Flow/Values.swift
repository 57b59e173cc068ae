/// Values of a store over time. Each loop over it is an observer of its own, and it ends when the store is freed.
public struct Values<Element: Sendable>: AsyncSequence, Sendable {
  struct Feed: Sendable {
    let first: Element
    let later: AsyncStream<Element>
    let subscription: Subscription
  }

  let isRepeat: @Sendable (Element, Element) -> Bool
  let open: @Sendable () async -> Feed?

  /// One observer. Dropping it ends its subscription.
  public struct AsyncIterator: AsyncIteratorProtocol {
    fileprivate let values: Values
    fileprivate var reading:
      (later: AsyncStream<Element>.Iterator, last: Element, subscription: Subscription)?

    /// Waits for the next value.
    public mutating func next() async -> Element? {
      guard reading != nil else {
        guard let feed = await values.open() else { return nil }
        reading = (feed.later.makeAsyncIterator(), feed.first, feed.subscription)
        return feed.first
      }
      while let value = await reading?.later.next() {
        // A full buffer can drop what lay between two equal values.
        if let last = reading?.last, values.isRepeat(last, value) { continue }
        reading?.last = value
        return value
      }
      return nil
    }
  }

  /// Makes a new observer, which begins with the value that is current when it is first asked.
  public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(values: self) }
}
