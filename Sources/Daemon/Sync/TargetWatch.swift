import Core
import Posix

/// Waits between two rounds. It only lists the target, so a look that finds nothing costs no write.
struct TargetWatch {
  /// A tool that carries a folder brings several files in a row.
  private static let settlingTime: Duration = .milliseconds(50)

  let job: SyncJob
  let dependencies: Dependencies

  /// Returns when a round is called for. Whatever goes wrong here, that round meets and reports.
  func waitForNews() async throws {
    guard !job.hasFailed else { return try await waitUntilTargetAnswers() }
    do {
      if case .folder(let path) = job.link.target, try await !isOnNetwork(path) {
        try await watch(path)
      } else {
        try await poll()
      }
    } catch {
      try Task.checkCancellation()
      Log.write(.sync, "\(error)")
      // If only the watching fails, rounds must not follow each other without a pause.
      try await dependencies.sleep(.seconds(job.pause(afterFailedLooks: 0)))
    }
  }

  private func isOnNetwork(_ path: String) async throws -> Bool {
    try await Thread.run { try Mount(holding: path).isOnNetwork }
  }

  /// Sleeps until the kernel tells of a change, so an idle daemon stays idle.
  private func watch(_ path: String) async throws {
    let storage = try await dependencies.storage(for: job.link)
    let watch = try PathWatch(path, includingEntries: true)
    while !job.isNews(try await storage.list().files) {
      try await dependencies.waitUntilReadable(watch.descriptor)
      try await dependencies.sleep(Self.settlingTime)
      try watch.renew()
    }
  }

  private func poll() async throws {
    while true {
      try await dependencies.sleep(.seconds(job.pause(at: dependencies.stamp().now)))
      if job.isDueToSpeak(as: job.link.machine, at: dependencies.stamp().now) { return }
      if job.isNews(try await dependencies.storage(for: job.link).list().files) { return }
    }
  }

  private func waitUntilTargetAnswers() async throws {
    for failedLooks in 0... {
      try await dependencies.sleep(.seconds(job.pause(afterFailedLooks: failedLooks)))
      do {
        _ = try await dependencies.storage(for: job.link).list()
        return
      } catch {
        // The store has to hear only of another reason than the one that it knows.
        if try SyncProblem(error).description != job.link.problem?.description { return }
      }
    }
  }
}
