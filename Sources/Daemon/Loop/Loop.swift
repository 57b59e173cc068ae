import CLinux
import CSystemd
import Glibc
import Posix
import Synchronization

/// The daemon's one thread. The store, its effects and every callback run on it, so none of them needs a lock.
@globalActor
actor Loop {
  static let shared: Loop = Loop()
  static let executor: LoopExecutor = LoopExecutor()

  nonisolated var unownedExecutor: UnownedSerialExecutor { Self.executor.asUnownedSerialExecutor() }

  /// `assumeIsolated` for this actor, which the standard library has only for the main one.
  static func enter<Value>(_ body: @Loop () throws -> Value) rethrows -> Value {
    executor.checkIsolated()
    return try withoutActuallyEscaping(body) {
      try unsafeBitCast($0, to: (() throws -> Value).self)()
    }
  }

  @discardableResult
  static func task(_ body: @escaping @Loop () async -> Void) -> Task<Void, Never> {
    Task(executorPreference: executor) { await body() }
  }
}

/// Runs Swift's jobs between sd-event's callbacks.
final class LoopExecutor: SerialExecutor, TaskExecutor {
  /// The thread that first asks for the executor is the loop's.
  private let thread: pthread_t = pthread_self()
  private let jobs: Mutex<[UnownedJob]> = Mutex([])
  fileprivate let doorbell: Descriptor = Descriptor(eventfd(0, Int32(EFD_NONBLOCK | EFD_CLOEXEC)))

  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    jobs.withLock { $0.append(job) }
    if pthread_self() != thread { eventfd_write(doorbell.number, 1) }
  }

  func checkIsolated() {
    precondition(pthread_self() == thread, "This must run on the event loop's thread.")
  }

  fileprivate var hasJobs: Bool { jobs.withLock { !$0.isEmpty } }

  /// Runs the jobs that are waiting now, but not those that they queue.
  fileprivate func drain() {
    for job in jobs.withLock({ jobs in exchange(&jobs, with: []) }) {
      job.runSynchronously(
        isolatedTo: asUnownedSerialExecutor(), taskExecutor: asUnownedTaskExecutor())
    }
  }
}

/// The sd-event loop.
@Loop
final class EventLoop {
  private(set) var handle: OpaquePointer?
  private var isRunning: Bool = true

  init() throws { try check("create the event loop", sd_event_new(&handle)) }

  /// Runs until `stop`. After each callback `turn` is called, and says whether it has more to do.
  func run(turn: () -> Bool) throws {
    let doorbell = try Source(self, reading: Loop.executor.doorbell) {
      var count: eventfd_t = 0
      eventfd_read(Loop.executor.doorbell.number, &count)
    }
    try check("start the watchdog", sd_event_set_watchdog(handle, 1))
    while isRunning {
      // An effect takes several jobs to deliver its answer, and clients' syncs must not come between them: for an
      // alert, that is the time in which a crash would repeat it.
      for _ in 0..<16 where Loop.executor.hasJobs { Loop.executor.drain() }
      let isBusy = turn() || Loop.executor.hasJobs
      try check("run the event loop", sd_event_run(handle, isBusy ? 0 : .max))
    }
    withExtendedLifetime(doorbell) {}
  }

  func stop() { isRunning = false }

  /// Waits on the monotonic clock.
  func sleep(for delay: Duration) async throws {
    let signal = Latch()
    let timer = try Source(self, after: delay) { signal.fire() }
    defer { timer.cancel() }
    try await signal.wait()
  }
}

/// Throws for libsystemd's negative error numbers.
@discardableResult
func check(_ attempt: @autoclosure () -> String, _ result: Int32) throws -> Int32 {
  guard result >= 0 else { throw SystemError(attempt(), code: ErrorNumber(rawValue: -result)) }
  return result
}
