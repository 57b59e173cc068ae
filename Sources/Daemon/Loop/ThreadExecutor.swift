import Posix

/// Gives a task a thread of its own each time that it has something to do, so an idle one has none.
///
/// It is for work that goes on beside the user's own, and so its threads give way.
final class ThreadExecutor: TaskExecutor {
  static let shared = ThreadExecutor()

  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    @Sendable func run() {
      job.runSynchronously(on: asUnownedTaskExecutor())
    }
    do {
      try Thread.detach {
        Thread.lowerPriority()
        run()
      }
    } catch {
      // The task has to go on, so it is better to keep others waiting.
      Log.write(.loop, "\(error)")
      run()
    }
  }
}
