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
    let (states, continuation) = AsyncThrowingStream.makeStream(
      of: State.self, bufferingPolicy: .bufferingNewest(Self.bufferedStates))
    do {
      try startFollowing(into: continuation)
    } catch {
      continuation.finish(throwing: error)
    }
    return states
  }

  /// Starts a thread that yields states for as long as somebody reads them.
  private func startFollowing(into states: AsyncThrowingStream<State, any Error>.Continuation)
    throws
  {
    let stop = try Descriptor.pipe()
    let writer = Handover(stop.writer)
    states.onTermination = { _ in
      // Letting go of this end closes it, which wakes the thread that waits on the other.
      _ = writer.take()
    }
    try Thread.detach { [reader = stop.reader] in
      do {
        try Mirror.follow(Feed(path: path, ""), until: reader) { states.yield($0) }
      } catch {
        states.finish(throwing: error)
      }
    }
  }
}
