import Synchronization

/// Runs jobs only when asked to, in order and on the caller's thread.
///
/// A test store runs both its store and its effects here, so they interleave in the same way on
/// every run.
final class ManualExecutor: SerialExecutor, TaskExecutor {
  private let jobs: Mutex<[UnownedJob]> = Mutex([])

  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    jobs.withLock { jobs in jobs.append(job) }
  }

  /// Always passes. A test store is not `Sendable` and is the only caller of `drain`, so whoever
  /// calls the test store has the executor to itself.
  func checkIsolated() {}

  /// Runs jobs until every effect has ended or is waiting.
  func drain() {
    while let job = takeJob() {
      job.runSynchronously(
        isolatedTo: asUnownedSerialExecutor(), taskExecutor: asUnownedTaskExecutor())
    }
  }

  private func takeJob() -> UnownedJob? {
    jobs.withLock { jobs in jobs.isEmpty ? nil : jobs.removeFirst() }
  }
}
