import Core
import Posix

/// Everything outside that effects touch. Tests replace each of these.
struct Dependencies: Sendable {
  var stamp: @Sendable () -> Stamp
  /// Waits for the wall clock, and returns a stamp from at or after that time.
  var sleepUntil: @Sendable (Instant) async throws -> Stamp
  var sleep: @Sendable (Duration) async throws -> Void
  /// Returns once a notification server has taken the notice, with a handle if it is followed.
  var notify: @Sendable (Notice) async throws -> Notice.Handle?
  var fetch: HTTP.Fetch
  var services: @Sendable () async -> Services
  /// Names this machine's store among the copies in a cloud folder, and then its earlier stores.
  var devices: @Sendable () throws -> [String]
  var topicFiles: TopicFiles
  var keys: Keys
  /// Names this machine among those that sync.
  var machine: @Sendable () throws -> Machine
  var openStorage: @Sendable (SyncLink, WebLogin) async throws -> any SyncStorage
  var waitUntilReadable: @Sendable (Descriptor) async throws -> Void
  /// Has an action committed while its effect goes on, and returns when that is done.
  var tell: @Sendable (Action) async -> Void
  /// Runs long work away from the event loop. Without one, it runs where its effect does.
  var backgroundExecutor: (any TaskExecutor)?

  var deviceFiles: DeviceFiles { topicFiles.deviceFiles }

  /// An effect's answer as an action that happens now.
  func stamped(_ answer: some DaemonAction) -> Action {
    Action(own: answer, at: stamp())
  }

  func storage(for link: SyncLink) async throws -> any SyncStorage {
    try await openStorage(link, services().sync.login)
  }

  /// Runs long work away from the event loop, and waits for its result.
  func inBackground<Value: Sendable>(
    _ work: @Sendable () async throws -> Value
  ) async throws -> Value {
    try await withTaskExecutorPreference(backgroundExecutor) { try await work() }
  }

  /// Tries `work` a few times, with growing pauses. A permanent failure ends it at once.
  func retrying<Value>(_ work: () async throws -> Value) async throws -> Value {
    for delay in Limit.retryPauses {
      do {
        return try await work()
      } catch let failure as ServiceFailure where !failure.isPermanent {
        var stamp = stamp()
        try await sleep(.milliseconds(stamp.jittered(delay)))
      }
    }
    return try await work()
  }
}
