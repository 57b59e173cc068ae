import Core
import Host
import Posix

/// A watch that outlives the daemon.
///
/// It remembers the last revision that it saw, and of which store. After a lost connection it tries
/// again, less and less often, and asks to resume from there, so there is no gap and no repeat.
/// Where the daemon no longer has those changes, the next step is a snapshot.
package final class Feed {
  package enum Step {
    /// The watch began, or began anew because changes were missed.
    case snapshot(JSON, line: ArraySlice<UInt8>)
    case change(JSON, line: ArraySlice<UInt8>)
    /// The connection is back, and the changes that were missed follow.
    case resumed
    /// The connection was lost, or an attempt to connect failed.
    case offline(any Error)
    /// Says for each of the caller's interests whether it is ready. At least one is.
    case woken(ready: [Bool])
    case timedOut
  }

  /// Where to resume.
  private struct Position: Equatable {
    var rev: JSON
    let store: JSON
  }

  private static let firstRetryDelay: Duration = .milliseconds(50)
  private static let longestRetryDelay: Duration = .seconds(1)

  private let path: String
  private let pointer: String
  private let wantsContent: Bool
  private var connection: Connection?
  private var position: Position?
  private var nextAttempt: Deadline = .now
  private var retryDelay: Duration = firstRetryDelay

  /// Without content, it tells only of events, and downloads no state.
  package init(path: String = Places.socket, _ pointer: String, wantsContent: Bool = true) {
    self.path = path
    self.pointer = pointer
    self.wantsContent = wantsContent
  }

  /// Drops the connection and its position, so that the next step is a snapshot.
  package func restart() {
    connection = nil
    position = nil
  }

  /// Waits for the next step, for one of `others`, or for the deadline.
  package func next(or others: [Interest] = [], until deadline: Deadline? = nil) throws -> Step {
    while true {
      do {
        if let step = try stepWithoutWaiting() { return step }
      } catch {
        scheduleRetry()
        return .offline(error)
      }
      if let step = try wait(for: others, until: deadline) { return step }
    }
  }

  /// Returns `nil` if it is the feed's own turn: more has been read, or it is time to reconnect.
  private func wait(for others: [Interest], until deadline: Deadline?) throws -> Step? {
    let retry = connection == nil ? nextAttempt : nil
    let wakeUp = [deadline, retry].compactMap { $0 }.min()
    var ready = try Descriptor.wait(
      others + [.reading(connection?.socket)], milliseconds: wakeUp?.millisecondsLeft)

    let isSocketReady = ready.removeLast()
    if isSocketReady { try connection?.fill() }
    if ready.contains(true) { return .woken(ready: ready) }
    if !isSocketReady, let deadline, deadline.hasPassed { return .timedOut }
    return nil
  }

  private func scheduleRetry() {
    connection = nil
    nextAttempt = Deadline(after: retryDelay)
    retryDelay = min(retryDelay * 2, Self.longestRetryDelay)
  }

  private func stepWithoutWaiting() throws -> Step? {
    if connection == nil, nextAttempt.hasPassed { try connect() }
    while let line = connection?.nextLine() {
      if let step = try read(line) { return step }
    }
    if let connection, connection.hasEnded { throw Unreachable("The daemon went away.") }
    return nil
  }

  private func connect() throws {
    var request: JSON = ["watch": pointer.json]
    if !wantsContent {
      request = request.with("snapshot", false).with("patches", false)
    }
    if let position {
      request = request.with("since", position.rev).with("store", position.store)
    }
    connection = try Connection(path: path)
    // A new socket has room for the line. If the daemon has hung up, the next read shows that.
    _ = connection?.send(request.line[...])
  }

  /// A message of a kind that this release does not know is skipped.
  private func read(_ line: ArraySlice<UInt8>) throws -> Step? {
    let message = try JSON(reply: line)
    let rev = message["rev"]
    let hasValue = message.object?["value"] != nil

    let isReply = message["ok"].bool != nil
    if isReply {
      let start = Position(rev: rev, store: try message.accepted()["store"])
      let isResumed = start == position && !hasValue
      position = start
      retryDelay = Self.firstRetryDelay
      return isResumed ? .resumed : .snapshot(message, line: line)
    }

    guard rev.int != nil else { return nil }
    let isChange = message["events"].array != nil || message["patch"].array != nil
    if hasValue || isChange {
      position?.rev = rev
      return hasValue ? .snapshot(message, line: line) : .change(message, line: line)
    }

    // A bare revision says that events were missed. Resuming fetches them from the log.
    let isBareRevision = message.object?.count == 1
    if isBareRevision, !wantsContent { connection = nil }
    return nil
  }
}
