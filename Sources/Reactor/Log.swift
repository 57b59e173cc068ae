import Basics
import Posix
import Synchronization

/// Lines on standard error.
///
/// Each topic is held to a rate, so that no client or hook can flood the journal.
package enum Log {
  /// What a line is about. It is written in front of the line.
  package struct Topic: Hashable, Sendable {
    package static let loop = Topic(name: "loop")

    fileprivate let name: String

    package init(name: String) {
      self.name = name
    }
  }

  /// How many lines a topic has had in one minute.
  private struct Tally {
    let minute: Int
    var lines: Int = 0
  }

  private static let linesPerMinute: Int = 20
  private static let tallies: Mutex<[Topic: Tally]> = Mutex([:])

  package static func write(_ topic: Topic, _ message: String) {
    let lines = countLine(on: topic)
    guard lines <= linesPerMinute else { return }
    var line = "\(CurrentProcess.name): \(topic.name): \(message.sanitized)"
    if lines == linesPerMinute { line += " (More on this is left out for a minute.)" }
    // There is nowhere left to report a log that cannot be written.
    try? Descriptor.error.write(line: line)
  }

  /// Runs work that has no caller to throw to.
  package static func failure(of topic: Topic, _ work: () throws -> Void) {
    do {
      try work()
    } catch {
      write(topic, "\(error)")
    }
  }

  /// Returns how many lines the topic has had this minute, with this one.
  private static func countLine(on topic: Topic) -> Int {
    let minute = SystemClock.monotonic.now.seconds / Length.minute
    return tallies.withLock { tallies in
      var tally = Tally(minute: minute)
      if let known = tallies[topic], known.minute == minute { tally = known }
      tally.lines += 1
      tallies[topic] = tally
      return tally.lines
    }
  }
}
