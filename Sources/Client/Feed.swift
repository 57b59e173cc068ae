import Core
import Host
import Posix

/// A watch that outlives the daemon: it reconnects, and resumes with no gap and no repeat where it can.
package final class Feed {
  package enum Step {
    /// The watch began, or began anew because changes were missed.
    case snapshot(JSON, line: ArraySlice<UInt8>)
    case change(JSON, line: ArraySlice<UInt8>)
    case resumed
    case offline(any Error)
    /// Which of the caller's descriptors are ready. None is if the time ran out.
    case woken([Bool])
  }

  private let path: String
  private let request: JSON
  private var connection: Connection?
  private var cursor: (rev: JSON, store: JSON)?
  private var retryAt: Int = 0
  private var retryDelay: Int = 50

  /// Without content, it tells only of events, and downloads no state.
  package init(path: String = Places.socket, _ pointer: String, wantsContent: Bool = true) {
    self.path = path
    request =
      wantsContent
      ? ["watch": pointer.json] : ["watch": pointer.json, "snapshot": false, "patches": false]
  }

  /// Drops the connection and its place, so that the next step is a snapshot.
  package func restart() { (connection, cursor) = (nil, nil) }

  /// Waits for the next step, for one of `others`, or for `milliseconds`.
  package func next(or others: [Interest] = [], milliseconds: Int? = nil) throws -> Step {
    let deadline = milliseconds.map { SystemClock.monotonic.milliseconds + $0 }
    while true {
      do {
        if let step = try advance() { return step }
      } catch {
        (connection, retryAt, retryDelay) = (
          nil, SystemClock.monotonic.milliseconds + retryDelay, min(retryDelay * 2, 1000)
        )
        return .offline(error)
      }
      let wakeAt = [deadline, connection == nil ? retryAt : nil].compactMap { $0 }.min()
      let ready = try Descriptor.wait(
        others + [.reading(connection?.socket)],
        milliseconds: wakeAt.map { $0 - SystemClock.monotonic.milliseconds })
      if ready.last == true { try connection?.fill() }
      let isLate =
        ready.last == false && deadline.map { SystemClock.monotonic.milliseconds >= $0 } == true
      if isLate || ready.dropLast().contains(true) { return .woken(ready.dropLast()) }
    }
  }

  private func advance() throws -> Step? {
    if connection == nil, SystemClock.monotonic.milliseconds >= retryAt {
      connection = try Connection(path: path)
      _ = connection?.send(
        request.with("since", cursor?.rev).with("store", cursor?.store).line[...])
    }
    while let line = connection?.nextLine() {
      if let step = try read(JSON(reply: line), line) { return step }
    }
    if connection?.hasEnded == true { throw Unreachable("The daemon went away.") }
    return nil
  }

  /// A message of a kind that this release does not know is skipped.
  private func read(_ message: JSON, _ line: ArraySlice<UInt8>) throws -> Step? {
    let (rev, hasValue) = (message["rev"], message.object?["value"] != nil)
    if message["ok"].bool != nil {
      let isResumed =
        try message.accepted()["store"] == cursor?.store && rev == cursor?.rev && !hasValue
      (cursor, retryDelay) = ((rev, message["store"]), 50)
      return isResumed ? .resumed : .snapshot(message, line: line)
    }
    guard rev.int != nil else { return nil }
    if hasValue || message["events"].array != nil || message["patch"].array != nil {
      cursor?.rev = rev
      return hasValue ? .snapshot(message, line: line) : .change(message, line: line)
    }
    // A bare revision says that events were missed. Resuming fetches them from the log.
    if message.object?.count == 1, request["snapshot"] == false { connection = nil }
    return nil
  }
}
