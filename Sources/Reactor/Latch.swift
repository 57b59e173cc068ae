import Synchronization

/// Something that happens once, for one task to wait for.
package final class Latch: Sendable {
  private struct State {
    var isOpen: Bool = false
    var waiter: CheckedContinuation<Void, Never>?
  }

  private let state: Mutex<State> = Mutex(State())

  package init() {}

  /// Lets the task go on, whether it is waiting already or comes later.
  package func open() {
    let waiter = state.withLock { state in
      state.isOpen = true
      return state.waiter.take()
    }
    waiter?.resume()
  }

  /// Throws if the task is cancelled.
  package nonisolated(nonsending) func wait() async throws {
    await withTaskCancellationHandler {
      await withCheckedContinuation { waiter in
        let isOpen = state.withLock { state in
          if !state.isOpen { state.waiter = waiter }
          return state.isOpen
        }
        if isOpen { waiter.resume() }
      }
    } onCancel: {
      open()
    }
    try Task.checkCancellation()
  }
}
