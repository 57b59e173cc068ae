import Core

/// Everything outside that effects touch. Tests replace each of these.
struct Dependencies: Sendable {
  var stamp: @Sendable () -> Stamp
  /// Waits for the wall clock, and returns a stamp from at or after that time.
  var sleepUntil: @Sendable (Instant) async throws -> Stamp
  var sleep: @Sendable (Duration) async throws -> Void
  /// Returns once a notification server has taken the notice.
  var notify: @Sendable (Notice) async throws -> Void
  var fetch: @Sendable (HTTP.Request) async throws -> HTTP.Response
  var services: @Sendable () async -> Services
  /// Names this machine's store among the copies in a cloud folder.
  var device: @Sendable () async throws -> String
  /// Runs long work away from the event loop.
  var offload:
    @Sendable (@escaping @Sendable () throws -> any Sendable) async throws -> any Sendable
  var runHooks: @Sendable (Revision, Action) async -> Void

  func aside<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value
  {
    try await offload(work) as? Value ?! CancellationError()
  }

  func own(_ command: Command) -> Action { Action(own: command, stamp()) }

  /// Tries `work` up to four times, with pauses that double and jitter. A permanent failure ends it at once.
  func retrying<Value>(_ work: () async throws -> Value) async throws -> Value {
    for milliseconds in [500, 1000, 2000] {
      do {
        return try await work()
      } catch let failure as ServiceFailure where !failure.isPermanent {
        var stamp = stamp()
        try await sleep(.milliseconds(stamp.jittered(milliseconds)))
      }
    }
    return try await work()
  }
}
