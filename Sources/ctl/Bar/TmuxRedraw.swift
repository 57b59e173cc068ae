import Client
import Posix

/// Says when tmux has to be given a line again.
///
/// tmux does not draw a line that comes in the second in which its command started, or in which it
/// drew the last. That line would wait for `status-interval`, which is 15 seconds unless set.
struct TmuxRedraw {
  /// A line that comes this long after the last is drawn, even if tmux was slow to read that one.
  private static let safeGap: Duration = .seconds(2)
  /// tmux's clock is coarse, so its second begins a little later than this program's.
  private static let margin: Duration = .milliseconds(30)

  /// When to print the latest line again, if it may not have been drawn.
  private(set) var due: Deadline?
  private var safeFrom: Deadline = Deadline(after: safeGap)

  mutating func didPrintNewLine() {
    let restOfSecond = Duration.seconds(1) - .nanoseconds(SystemClock.wall.now.nanoseconds)
    due = safeFrom.hasPassed ? nil : Deadline(after: restOfSecond + Self.margin)
    safeFrom = Deadline(after: Self.safeGap)
  }

  mutating func didPrintAgain() {
    due = nil
    safeFrom = Deadline(after: Self.safeGap)
  }
}
