import Posix

/// A time to stop waiting. It is on the monotonic clock, so setting the time does not move it.
package struct Deadline: Comparable, Sendable {
  private let milliseconds: Int

  package init(after duration: Duration) {
    milliseconds = SystemClock.monotonic.milliseconds + duration.wholeMilliseconds
  }

  package static var now: Deadline { Deadline(after: .zero) }

  package var millisecondsLeft: Int { milliseconds - SystemClock.monotonic.milliseconds }
  package var hasPassed: Bool { millisecondsLeft <= 0 }

  package static func < (left: Deadline, right: Deadline) -> Bool {
    left.milliseconds < right.milliseconds
  }
}

extension Duration {
  package var wholeMilliseconds: Int { Int((self / .milliseconds(1)).rounded()) }
}
