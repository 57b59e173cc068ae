import Core
import Posix
import Synchronization

/// Lines on standard error.
///
/// Each topic is held to a rate, so that no client or hook can flood the journal.
enum Log {
  /// What a line is about. It is written in front of the line.
  struct Topic: Hashable, Sendable {
    static let backup: Topic = Topic(name: "backup")
    static let clients: Topic = Topic(name: "clients")
    static let clock: Topic = Topic(name: "clock")
    static let cloud: Topic = Topic(name: "cloud")
    static let configuration: Topic = Topic(name: "configuration")
    static let hooks: Topic = Topic(name: "hook")
    static let loop: Topic = Topic(name: "loop")
    static let notifications: Topic = Topic(name: "notifications")
    static let phone: Topic = Topic(name: "phone")
    static let ready: Topic = Topic(name: "ready")
    static let share: Topic = Topic(name: "share")
    static let socket: Topic = Topic(name: "socket")
    static let storage: Topic = Topic(name: "storage")
    static let store: Topic = Topic(name: "store")
    static let suspend: Topic = Topic(name: "suspend")
    static let sync: Topic = Topic(name: "sync")
    static let weather: Topic = Topic(name: "weather")

    /// Each hook has a rate of its own, so that a noisy one does not hide another's failure.
    static func hook(named name: some StringProtocol) -> Topic {
      Topic(name: "hook \(name.sanitized)")
    }

    fileprivate let name: String
  }

  /// How many lines a topic has had in one minute.
  private struct Tally {
    let minute: Int
    var lines: Int = 0
  }

  private static let linesPerMinute: Int = 20
  private static let tallies: Mutex<[Topic: Tally]> = Mutex([:])

  static func write(_ topic: Topic, _ message: String) {
    let lines = countLine(on: topic)
    guard lines <= linesPerMinute else { return }
    var line = "vigild: \(topic.name): \(message.sanitized)"
    if lines == linesPerMinute { line += " (More on this is left out for a minute.)" }
    // There is nowhere left to report a log that cannot be written.
    try? Descriptor.error.write(Array("\(line)\n".utf8))
  }

  /// Runs work that has no caller to throw to.
  static func failure(of topic: Topic, _ work: () throws -> Void) {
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

extension String {
  /// For a message that may quote the user's text. No purge reaches the system's log.
  var withoutQuotations: String {
    guard let first = firstIndex(of: "\""), let last = lastIndex(of: "\""), first < last else {
      return self
    }
    return self[...first] + "…" + self[last...]
  }
}
