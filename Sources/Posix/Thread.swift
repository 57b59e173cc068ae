internal import Glibc

/// Threads for blocking work.
///
/// Dispatch's pool is not used: it is no place to block, and its monitor wakes up each second.
package enum Thread {
  /// Tells threads apart.
  package struct ID: Equatable, Sendable {
    fileprivate let handle: UInt
  }

  /// Carries a closure through C, which takes only a pointer.
  private final class Work {
    let body: @Sendable () -> Void

    init(_ body: @escaping @Sendable () -> Void) {
      self.body = body
    }
  }

  package static var current: ID { ID(handle: pthread_self()) }

  /// Blocks the calling thread for less than a second.
  package static func sleep(for delay: Duration) {
    usleep(UInt32(delay / .microseconds(1)))
  }

  /// Has the calling thread give way to others when the processor is busy.
  package static func lowerPriority() {
    // On Linux this is about one thread. If it fails, that thread only does not give way.
    setpriority(__priority_which_t(PRIO_PROCESS.rawValue), 0, 10)
  }

  /// Runs `body` on a thread of its own.
  package static func detach(_ body: @escaping @Sendable () -> Void) throws {
    let work = Unmanaged.passRetained(Work(body))
    let start: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { context in
      guard let context else { return nil }
      Unmanaged<Work>.fromOpaque(context).takeRetainedValue().body()
      return nil
    }
    var thread = pthread_t()
    let code = pthread_create(&thread, nil, start, work.toOpaque())
    guard code == 0 else {
      work.release()
      throw SystemError("start a thread", code: ErrorNumber(rawValue: code))
    }
    pthread_detach(thread)
  }

  /// Runs blocking work on a thread of its own, and waits for it without blocking.
  package static func run<Value: Sendable>(
    _ body: @escaping @Sendable () throws -> Value
  ) async throws -> Value {
    try await withCheckedThrowingContinuation { continuation in
      do {
        try detach { continuation.resume(with: Result(catching: body)) }
      } catch {
        continuation.resume(throwing: error)
      }
    }
  }
}
