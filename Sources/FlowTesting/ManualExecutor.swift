import Synchronization

/// Runs jobs only when asked, in order, which makes effects deterministic.
final class ManualExecutor: SerialExecutor, TaskExecutor {
  private let jobs: Mutex<[UnownedJob]> = Mutex([])

  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    jobs.withLock { $0.append(job) }
  }

  /// The test store is not `Sendable` and is the only caller of `drain`, so its caller has the executor to itself.
  func checkIsolated() {}

  /// Runs jobs until every effect has ended or is waiting.
  func drain() {
    while let job = jobs.withLock({ $0.isEmpty ? nil : $0.removeFirst() }) {
      job.runSynchronously(
        isolatedTo: asUnownedSerialExecutor(), taskExecutor: asUnownedTaskExecutor())
    }
  }
}
