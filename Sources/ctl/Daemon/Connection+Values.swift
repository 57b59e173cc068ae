import Client
import Core
import Host
import Posix

extension Connection {
  /// The JSON text of the value that a `get` or a query asks for.
  func valueText(for request: JSON) throws -> [UInt8] {
    let line = try exchange(request.line)
    if let text = ReplyLine.valueText(in: line) { return Array(text) }
    return try JSON(reply: line).accepted()["value"].bytes
  }

  /// Prints the value that a `get` or a query asks for, as JSON.
  func printValue(for request: JSON) throws {
    try Terminal.write(valueText(for: request) + [.newline])
  }

  /// For the caller's clock and zone, and the user's settings.
  func wording() throws -> Wording {
    try ask(.display).wording(at: .now, in: .system)
  }

  /// A timer's status, where one that does not exist yet is idle.
  func status(of timer: String, timeout: Duration = defaultTimeout) throws -> TimerStatus {
    do {
      return try ask(.status(of: timer), timeout: timeout).status
    } catch let refusal as Refusal where refusal.code == .notFound {
      return TimerStatus(unknown: timer)
    }
  }

  /// The answer to a query, once it no longer says `isBusy`. `whileBusy` is given each before.
  ///
  /// Such work is not in the state, so that it disturbs no watcher. So it has to be asked for.
  func answerOnceIdle(to name: String, whileBusy: (JSON) throws -> Void = { _ in }) throws -> JSON {
    while true {
      let start = SystemClock.monotonic.milliseconds
      let json = try query(name)
      guard json["isBusy"] == true else { return json }
      try whileBusy(json)
      // After a large change the answer is costly, and asking must not slow down the work itself.
      let replyTime = SystemClock.monotonic.milliseconds - start
      Thread.sleep(for: .milliseconds((10 * replyTime).clamped(to: 20...900)))
    }
  }

  /// The part of the state at `pointer`, once its `status` is none of `busy` or the time is up.
  func value(
    at pointer: String, onceNoLonger busy: [some RawRepresentable<String>], timeout: Duration
  ) throws -> JSON {
    let busyStatuses = busy.map { JSON.string($0.rawValue) }
    let deadline = Deadline(after: timeout)
    let feed = Feed(pointer, wantsContent: false)
    while true {
      // The watch begins before the first look, so no change can slip between the two.
      let step = try feed.next(until: deadline)
      if case .offline(let error) = step { throw error }
      let part = try value(for: Requests.get(pointer))
      let isBusy = busyStatuses.contains(part["status"])
      if !isBusy || deadline.hasPassed { return part }
    }
  }
}
