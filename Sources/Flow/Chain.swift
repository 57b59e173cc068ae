import Synchronization

/// All the work that one `perform` set off, however indirectly.
final class Chain: Sendable {
  private struct Work {
    var tasks: Set<Task<Void, Never>> = []
    var isCancelled: Bool = false
    var waiter: CheckedContinuation<Void, Never>?
  }

  private let work: Mutex<Work> = Mutex(Work())

  func add(_ task: Task<Void, Never>) {
    let isCancelled = work.withLock {
      $0.tasks.insert(task)
      return $0.isCancelled
    }
    if isCancelled { task.cancel() }
  }

  func remove(_ task: Task<Void, Never>) {
    let waiter = work.withLock {
      $0.tasks.remove(task)
      return $0.tasks.isEmpty ? $0.waiter.take() : nil
    }
    waiter?.resume()
  }

  nonisolated(nonsending) func finished() async {
    await withTaskCancellationHandler {
      await withCheckedContinuation { continuation in
        let isDone = work.withLock {
          if !$0.tasks.isEmpty { $0.waiter = continuation }
          return $0.tasks.isEmpty
        }
        if isDone { continuation.resume() }
      }
    } onCancel: {
      let tasks = work.withLock {
        $0.isCancelled = true
        return $0.tasks
      }
      for task in tasks { task.cancel() }
    }
  }
}
