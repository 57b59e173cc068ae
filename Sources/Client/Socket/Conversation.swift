import Posix
import Synchronization

/// Uses a blocking ``Connection`` on a thread of its own, for a task that may be cancelled.
///
/// The task is resumed exactly once: by the thread when it is done, or by a cancellation, whichever
/// comes first. A cancellation does not wait for the thread, which may be stuck in `connect`. It
/// hangs up the socket, so that the thread ends soon after and sends nothing more.
final class Conversation<Value: Sendable>: Sendable {
  typealias Body = @Sendable (Connection) throws -> Value

  private struct Progress {
    var isCancelled: Bool = false
    /// The task, until it has been resumed.
    var caller: CheckedContinuation<Value, any Error>?
    /// Set once the thread has connected.
    var socket: Descriptor?
  }

  private let progress: Mutex<Progress> = Mutex(Progress())

  /// Connects to the socket at `path`, and returns what `body` does with the connection.
  static func run(at path: String, _ body: @escaping Body) async throws -> Value {
    let conversation = Conversation()
    return try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { caller in
        conversation.start(for: caller, at: path, body)
      }
    } onCancel: {
      conversation.cancel()
    }
  }

  private func start(
    for caller: CheckedContinuation<Value, any Error>, at path: String, _ body: @escaping Body
  ) {
    progress.withLock { $0.caller = caller }
    do {
      try checkCancellation()
      try Thread.detach {
        let result = Result { try body(self.connect(to: path)) }
        self.resumeCaller(with: result)
      }
    } catch {
      resumeCaller(with: .failure(error))
    }
  }

  private func connect(to path: String) throws -> Connection {
    let connection = try Connection(path: path)
    let socket = connection.socket
    progress.withLock { $0.socket = socket }
    // A cancellation up to here found no socket to hang up.
    try checkCancellation()
    return connection
  }

  private func cancel() {
    let socket = progress.withLock { progress in
      progress.isCancelled = true
      return progress.socket
    }
    // This comes first, or the thread could report the hang-up as a daemon that went away.
    resumeCaller(with: .failure(CancellationError()))
    socket?.hangUp()
  }

  private func checkCancellation() throws {
    let isCancelled = progress.withLock { $0.isCancelled }
    if isCancelled { throw CancellationError() }
  }

  private func resumeCaller(with result: Result<Value, any Error>) {
    let caller = progress.withLock { $0.caller.take() }
    caller?.resume(with: result)
  }
}
