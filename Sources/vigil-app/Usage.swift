import Posix
import Synchronization

/// Knows how long the server has gone unused.
final class Usage: Sendable {
  private struct Tally {
    var openPages = 0
    var lastUse = SystemClock.monotonic.milliseconds
  }

  private let tally = Mutex(Tally())

  var idleTime: Duration {
    tally.withLock { tally in
      guard tally.openPages == 0 else { return .zero }
      return .milliseconds(SystemClock.monotonic.milliseconds - tally.lastUse)
    }
  }

  func note() { note(openedPages: 0) }
  func pageDidOpen() { note(openedPages: 1) }
  func pageDidClose() { note(openedPages: -1) }

  private func note(openedPages: Int) {
    tally.withLock { tally in tally = Tally(openPages: tally.openPages + openedPages) }
  }
}
