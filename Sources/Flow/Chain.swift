import Synchronization

/// All the work that one `perform` set off, however indirectly.
///
/// An effect joins the chain when it starts, and leaves only after the effects that follow from its
/// answer have joined. So the chain is empty exactly when all the work is done. It has a lock of
/// its own because cancellation arrives on any thread.
final class Chain: Sendable {
  private struct Work {
    var tasks: Set<Task<Void, Never>> = []
    var isCancelled: Bool = false
    /// The caller of `perform`, while it waits.
    var waiter: CheckedContinuation<Void, Never>?
  }

  private let work: Mutex<Work> = Mutex(Work())

  /// Adds a task, and cancels it at once if the chain has been cancelled.
  func add(_ task: Task<Void, Never>) {
    let isCancelled = work.withLock { work in
      work.tasks.insert(task)
      return work.isCancelled
    }
    if isCancelled {
      task.cancel()
    }
  }

  /// Removes a task, and wakes the waiter if it was the last.
  func remove(_ task: Task<Void, Never>) {
    let waiter: CheckedContinuation<Void, Never>? = work.withLock { work in
      work.tasks.remove(task)
      guard work.tasks.isEmpty else { return nil }
      return work.waiter.take()
    }
    waiter?.resume()
  }

  /// Waits until no task is left. Cancelling the caller cancels the tasks, but waits on.
  nonisolated(nonsending) func finished() async {
    await withTaskCancellationHandler {
      await withCheckedContinuation { waiter in resumeWhenEmpty(waiter) }
    } onCancel: {
      cancel()
    }
  }

  private func resumeWhenEmpty(_ waiter: CheckedContinuation<Void, Never>) {
    let isEmpty = work.withLock { work in
      if work.tasks.isEmpty { return true }
      work.waiter = waiter
      return false
    }
    if isEmpty {
      waiter.resume()
    }
  }

  private func cancel() {
    let tasks = work.withLock { work in
      work.isCancelled = true
      return work.tasks
    }
    for task in tasks {
      task.cancel()
    }
  }
}
