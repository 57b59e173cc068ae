import Core
import Harness

extension Sandbox {
  /// Starts a fast whose goal of one hour has just passed, and waits until the daemon has noticed.
  func startFastPastItsGoal() throws {
    try send(["action": "start", "goal": "1h", "at": .secondsAgo(3601)])
    try waitFor("/timers/fast/goalReached", toBe: true)
  }

  /// Waits until this many notices wait or are on the screen, as far as the daemon knows.
  func waitForNotices(_ expected: Int) throws {
    let count = "SELECT count(*) FROM records WHERE kind = 'notices'"
    try eventually(equals: String(expected)) { try sql(count) }
  }

  /// Waits until "One more hour" has been carried out, which no client can see.
  func waitForSnooze() throws {
    let count = "SELECT count(*) FROM records WHERE kind = 'local.snoozes'"
    try eventually(equals: "1") { try sql(count) }
  }
}
