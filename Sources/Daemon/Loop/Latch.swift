import Synchronization

/// Something that happens once, for one task to wait for.
final class Latch: Sendable {
  private let state: Mutex<(hasFired: Bool, waiter: CheckedContinuation<Void, Never>?)> = Mutex(
    (false, nil))

  func fire() {
    let waiter = state.withLock {
      $0.hasFired = true
      return $0.waiter.take()
    }
    waiter?.resume()
  }

  /// Throws if the task is cancelled.
  nonisolated(nonsending) func wait() async throws {
    await withTaskCancellationHandler {
      await withCheckedContinuation { waiter in
        let hasFired = state.withLock {
          if !$0.hasFired { $0.waiter = waiter }
          return $0.hasFired
        }
        if hasFired { waiter.resume() }
      }
    } onCancel: {
      fire()
    }
    try Task.checkCancellation()
  }
}
