import Client
import Core
import Host
import Posix

extension Subcommand {
  private static let timeout: Option = Option(
    "timeout", "DURATION", "Gives up after this long, with exit status 1.")

  static let wait: Subcommand = Subcommand(
    name: "wait", operands: "EVENT", summary: "Blocks until an event happens.",
    details: "A running timer that is already past its goal satisfies goalReached at once.",
    options: [.timer, timeout, Option("json", nil, "Prints the event.")],
    choices: { Catalog.events },
    examples: ["ctl wait goalReached && echo done", "ctl wait finish --timer tea --timeout 10m"]
  ) { invocation in
    let typed =
      try invocation.operands.first ?! UsageError("Name an event, as in \"ctl wait goalReached\".")
    let name = (try? Catalog.definition(of: typed))?.name ?? typed
    guard Catalog.events.contains(name) else {
      throw UsageError("There is no event \(name.quoted).\(Catalog.events.suggestion(for: name))")
    }
    let timer = invocation[.timer] ?? GoalTimer.fast
    let seconds = try invocation.read(timeout, Length.goal)
    let deadline = seconds.map { SystemClock.monotonic.milliseconds + $0 * 1000 }
    let feed = Feed("", wantsContent: false)
    var (hasBegun, found) = (false, Event?.none)
    while found == nil {
      let left = deadline.map { $0 - SystemClock.monotonic.milliseconds }
      switch left ?? 0 < 0 ? .woken([]) : try feed.next(milliseconds: left) {
      case .snapshot:
        hasBegun = true
        if name == "goalReached", try Connection().status(of: timer).mood(at: .now) == "reached" {
          found = Event(name, timer: timer)
        }
      case .change(let message, _):
        found = message["events"].array?.map(Event.init(json:)).first {
          $0.name == name && $0.timer ?? timer == timer
        }
      case .offline(let error) where !hasBegun: throw error
      case .offline, .resumed: break
      case .woken:
        throw SystemError(message: "No \(name) came within \(Length.text(seconds ?? 0)).")
      }
    }
    if let found, invocation.has(.json) { try Terminal.print(found.json) }
  }
}

extension Connection {
  /// A timer that does not exist yet is idle.
  func status(of timer: String, patience: Int = patience) throws -> TimerStatus {
    do {
      return try TimerStatus(json: query("status", ["timer": timer.json], patience: patience))
    } catch let refusal as Refusal where refusal.code == .notFound {
      return TimerStatus(unknown: timer)
    }
  }

  /// Waits while the `status` at `pointer` is one of `busy`, for at most `seconds`, and returns that part.
  func settled(_ pointer: String, while busy: [String], seconds: Int) throws -> JSON {
    let (feed, deadline) = (
      Feed(pointer, wantsContent: false), SystemClock.monotonic.milliseconds + seconds * 1000
    )
    while true {
      let step = try feed.next(milliseconds: deadline - SystemClock.monotonic.milliseconds)
      if case .offline(let error) = step { throw error }
      let value = try request(["get": pointer.json])["value"]
      guard busy.contains(value["status"].string ?? ""),
        SystemClock.monotonic.milliseconds < deadline
      else { return value }
    }
  }
}
