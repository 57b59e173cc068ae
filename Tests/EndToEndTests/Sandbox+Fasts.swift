import Core
import Harness

extension Sandbox {
  /// Starts a fast whose goal of one hour has just passed, and waits until the daemon has noticed.
  func startFastPastItsGoal() throws {
    try send(["action": "start", "goal": "1h", "at": .secondsAgo(3601)])
    try waitFor("/timers/fast/goalReached", toBe: true)
  }
}
