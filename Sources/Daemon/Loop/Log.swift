import Core
import Posix
import Synchronization

/// Lines on standard error. Each topic is held to a rate, so that no client or hook can flood the journal.
enum Log {
  private static let linesPerMinute: Int = 20
  private static let counts: Mutex<[String: (minute: Int, lines: Int)]> = Mutex([:])

  static func write(_ topic: String, _ message: String) {
    let minute = SystemClock.monotonic.milliseconds / 60_000
    let lines = counts.withLock { counts in
      let lines = counts[topic].map { $0.minute == minute ? $0.lines + 1 : 1 } ?? 1
      counts[topic] = (minute, lines)
      return lines
    }
    guard lines <= linesPerMinute else { return }
    let notice = lines == linesPerMinute ? " (More on this is left out for a minute.)" : ""
    // There is nowhere left to report a log that cannot be written.
    try? Descriptor.error.write(Array("vigild: \(topic): \(message.sanitized)\(notice)\n".utf8))
  }

  /// Runs work that has no caller to throw to.
  static func failure(of topic: String, _ work: () throws -> Void) {
    do { try work() } catch { write(topic, "\(error)") }
  }
}
