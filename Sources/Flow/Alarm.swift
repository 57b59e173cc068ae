/// A deadline on some clock.
///
/// It is fixed when the alarm is made, so a delay counts from the action that asked for it and not
/// from whenever a task first runs.
struct Alarm: Sendable {
  private let sleep: @Sendable () async throws -> Void

  init(after delay: Duration, on clock: some Clock<Duration>) {
    let deadline = clock.now.advanced(by: delay)
    sleep = { try await clock.sleep(until: deadline, tolerance: nil) }
  }

  /// Waits for the deadline. It returns `false` if the task was cancelled first.
  func wait() async -> Bool {
    do {
      try await sleep()
      return true
    } catch {
      return false
    }
  }
}
