import Posix
import Synchronization

/// The event loop's thread. Every callback runs on it, as do the daemon's store and its effects, so
/// they need no lock.
///
/// Every task must name `executor` as its preference. One that does not may start Dispatch's pool,
/// whose monitor thread then wakes each second for as long as the program runs.
@globalActor
package actor Loop {
  package static let shared: Loop = Loop()
  package static let executor: LoopExecutor = LoopExecutor()

  package nonisolated var unownedExecutor: UnownedSerialExecutor {
    Self.executor.asUnownedSerialExecutor()
  }

  /// Runs `body` at once, for a caller that is on the loop's thread but cannot prove it.
  ///
  /// This is `assumeIsolated`, which among global actors only the main one has.
  package static func enter<Value>(_ body: @Loop () throws -> Value) rethrows -> Value {
    executor.checkIsolated()
    return try withoutActuallyEscaping(body) { isolated in
      let unisolated = unsafeBitCast(isolated, to: (() throws -> Value).self)
      return try unisolated()
    }
  }

  /// Runs `body` on the loop, after the current turn. Nobody waits for it, so an error is logged.
  package static func task(_ body: @escaping @Loop () async throws -> Void) {
    Task(executorPreference: executor) {
      do {
        try await body()
      } catch {
        Log.write(.loop, "\(error)")
      }
    }
  }
}

/// Queues Swift's jobs, for the event loop to run between sd-event's callbacks.
package final class LoopExecutor: SerialExecutor, TaskExecutor {
  /// Rung when another thread has queued a job. Without one, the event loop does not start.
  let doorbell: Result<Doorbell, any Error> = Result { try Doorbell() }

  /// The thread that first asks for the executor is the loop's.
  private let thread: Thread.ID = Thread.current
  private let jobs: Mutex<[UnownedJob]> = Mutex([])

  var hasJobs: Bool {
    jobs.withLock { !$0.isEmpty }
  }

  package func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    jobs.withLock { $0.append(job) }
    if Thread.current != thread, case .success(let doorbell) = doorbell { doorbell.ring() }
  }

  package func checkIsolated() {
    precondition(Thread.current == thread, "This must run on the event loop's thread.")
  }

  /// Runs jobs until every task has ended or waits for something outside.
  func runJobs() {
    while hasJobs {
      let waiting = jobs.withLock { jobs in exchange(&jobs, with: []) }
      for job in waiting {
        job.runSynchronously(
          isolatedTo: asUnownedSerialExecutor(), taskExecutor: asUnownedTaskExecutor())
      }
    }
  }
}
