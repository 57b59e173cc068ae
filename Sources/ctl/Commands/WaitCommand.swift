import Client
import Core
import Host
import Posix

struct WaitCommand: Subcommand {
  private static let timeoutOption: Option = Option(
    "timeout", "DURATION", help: "Gives up after this long, with exit status 1.")
  private static let jsonOption: Option = Option("json", help: "Prints the event.")

  static let name: String = "wait"
  static let operands: Operands = .one("EVENT")
  static let options: [Option] = [.timer, timeoutOption, jsonOption]
  static let summary: String = "Blocks until an event happens."
  static let details: String =
    """
    Without --timer it waits for the fast's event, or for any timer's if the fast cannot have that \
    event. A running timer that is already past its goal satisfies goalReached at once.
    """
  static let examples: [String] = [
    "ctl wait goalReached && echo done",
    "ctl wait finish --timer tea --timeout 10m",
    "ctl wait pomodoro.phase --json",
  ]

  static var completions: [String] { Vocabulary.vigil.eventNames }

  static var helpSections: [Help.Section] {
    [Help.Section("Events", text: Vocabulary.vigil.eventNames.joined(separator: " "))]
  }

  private let eventName: Event.Name
  /// `nil` for any.
  private let timer: String?
  private let timeoutSeconds: Int?
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    guard let typed = arguments.operands.first else {
      throw UsageError("Name an event, as in \"ctl wait goalReached\".")
    }
    // An action's alias stands for the action's event.
    let name = Vocabulary.vigil.action(named: typed)?.name ?? typed
    guard let event = Vocabulary.vigil.event(named: Event.Name(rawValue: name)) else {
      let suggestion = Vocabulary.vigil.eventNames.suggestion(for: name)
      throw UsageError("There is no event \(name.quoted).\(suggestion)")
    }
    eventName = event.name
    let mayBeOfFast = event.members.contains(.timer)
    timer = arguments.text(.timer) ?? (mayBeOfFast ? GoalTimer.fast : nil)
    timeoutSeconds = try arguments.seconds(Self.timeoutOption)
    printsJSON = arguments.has(Self.jsonOption)
  }

  func run() throws {
    guard let event = try waitForEvent() else {
      let timeout = Length.text(timeoutSeconds ?? 0)
      throw SystemError(message: "No \(eventName.rawValue) came within \(timeout).")
    }
    if printsJSON { try Terminal.print(event.json) }
  }

  /// Returns `nil` if the time runs out.
  private func waitForEvent() throws -> Event? {
    let deadline = timeoutSeconds.map { Deadline(after: .seconds($0)) }
    let feed = Feed("", wantsContent: false)
    var hasBegun = false
    while true {
      // The feed itself times out only when it is quiet.
      if let deadline, deadline.hasPassed { return nil }
      switch try feed.next(until: deadline) {
      case .snapshot:
        hasBegun = true
        if try hasHappenedAlready() { return Event(eventName, timer: timer) }
      case .change(let message, _):
        let events = (message["events"].array ?? []).map(Event.init(json:))
        if let event = events.first(where: isAwaited) { return event }
      case .offline(let error):
        // A daemon that goes away is waited for, but one that was never there is an error.
        if !hasBegun { throw error }
      case .resumed, .woken:
        break
      case .timedOut:
        return nil
      }
    }
  }

  private func hasHappenedAlready() throws -> Bool {
    guard eventName == .goalReached, let timer else { return false }
    let status = try Connection().status(of: timer)
    return Mood(of: status, at: .now) == .reached
  }

  /// An event that concerns no timer counts whatever `--timer` says.
  private func isAwaited(_ event: Event) -> Bool {
    guard event.name == eventName else { return false }
    return timer == nil || event.timer == nil || event.timer == timer
  }
}
