import Core
import Posix

extension Client {
  private static let bufferedStates: Int = 16

  /// The current state, then each later one, kept by patches.
  ///
  /// It waits for the daemon, and reconnects by itself. A reader that falls more than 16 states
  /// behind loses the oldest. Cancelling the reader's task ends its loop, and ending the loop
  /// closes the connection.
  public func watch() -> some AsyncSequence<State, any Error> & Sendable {
    stream(keepingNewest: Self.bufferedStates) { stop, yield in
      try Mirror.follow(Feed(path: path, ""), until: stop, receive: yield)
    }
  }

  /// Runs `follow` on a thread of its own. Its descriptor becomes readable once nobody reads on.
  func stream<Value: Sendable>(
    keepingNewest count: Int,
    _ follow: @escaping @Sendable (_ stop: Descriptor, _ yield: (Value) -> Void) throws -> Void
  ) -> AsyncThrowingStream<Value, any Error> {
    let (values, continuation) = AsyncThrowingStream.makeStream(
      of: Value.self, bufferingPolicy: .bufferingNewest(count))
    do {
      let stop = try Descriptor.pipe()
      let writer = Handover(stop.writer)
      continuation.onTermination = { _ in
        // Letting go of this end closes it, which wakes the thread that waits on the other.
        _ = writer.take()
      }
      try Thread.detach { [reader = stop.reader] in
        do {
          try follow(reader) { continuation.yield($0) }
        } catch {
          continuation.finish(throwing: error)
        }
      }
    } catch {
      continuation.finish(throwing: error)
    }
    return values
  }
}
