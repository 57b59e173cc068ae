import Client
import Core

struct LogCommand: Subcommand {
  /// One row of the log.
  private struct LoggedChange {
    let rev: Int
    let time: Instant
    let cause: String
    let summary: String
    let events: [Event]

    init(json: JSON) throws {
      rev = try Int(json: json["rev"])
      time = try Instant(json: json["at"])
      cause = json["cause"].string ?? ""
      summary = json["summary"].string ?? ""
      events = (json["events"].array ?? []).map(Event.init(json:))
    }

    /// What happened, as in "started the fast, added to-do ×3".
    var text: String {
      // The summary of an undo or a redo is that of the action which it took or brought back.
      let isStep = cause == "undo" || cause == "redo"
      if isStep { return "\(cause): \(ChangeWords.text(summary: summary))" }
      // What a pomodoro's action does to its timers goes without saying.
      guard !events.isEmpty, !cause.hasPrefix("pomodoro.") else {
        return ChangeWords.text(summary: summary)
      }

      var order: [String] = []
      var counts: [String: Int] = [:]
      for phrase in tellingEvents.map(phrase) {
        if counts[phrase] == nil { order.append(phrase) }
        counts[phrase, default: 0] += 1
      }
      let texts = order.map { phrase in
        let count = counts[phrase, default: 0]
        return count == 1 ? phrase : "\(phrase) ×\(count)"
      }
      return texts.joined(separator: ", ")
    }

    /// That a to-do was changed goes without saying if it was completed, and so does a pomodoro's
    /// new phase beside the start of its timer.
    private var tellingEvents: [Event] {
      let completed = Set(events.filter { $0.name == .todoDone }.map(\.id))
      return events.filter { event in
        event.name == .todoUpdate ? !completed.contains(event.id) : event.name != .pomodoroPhase
      }
    }

    /// An event has a record's id. The summary has the number of the one that the action named.
    private func phrase(for event: Event) -> String {
      let name = event.name.rawValue
      if name == cause, event.timer == nil { return ChangeWords.text(summary: summary) }
      if event.id != nil, event.id == events.first?.id, let subject = summary.after(cause + " #") {
        return ChangeWords.text(name, about: "#" + subject)
      }
      return ChangeWords.text(name, about: event.timer)
    }
  }

  /// The query has no word for "all", so this is far more changes than the log keeps.
  private static let everything: Int = Int(Int32.max)

  static let name: String = "log"
  static let options: [Option] = [.limit, .all, .json]
  static let summary: String = "Lists the latest changes, with their times."
  static let examples: [String] = ["ctl log -n 5"]

  /// `nil` leaves it to the daemon.
  private let limit: Int?
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    let impliedLimit = arguments.has(.all) ? Self.everything : nil
    limit = try arguments.count(.limit) ?? impliedLimit
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    let connection = try Connection()
    let query = TypedQuery("log", ["limit": limit?.json]) { answer in
      try [JSON](json: answer).map(LoggedChange.init)
    }
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let changes = try connection.ask(query)
    guard !changes.isEmpty else { return try Terminal.print("Nothing has changed yet.") }

    let wording = Wording.current()
    var table = Table([.right("Rev"), .left("Time"), .text("Change")])
    for change in changes {
      let time = wording.stamp(wording.zone.local(change.time))
      table.add([String(change.rev), time, change.text])
    }
    try Terminal.print(table.lines)
  }
}
