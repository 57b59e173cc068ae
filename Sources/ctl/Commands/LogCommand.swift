import Client
import Core

struct LogCommand: Subcommand {
  /// One row of the log.
  private struct LoggedChange {
    let rev: Int
    let time: Instant
    let cause: String
    let summary: String
    let eventNames: [String]

    init(json: JSON) throws {
      rev = try Int(json: json["rev"])
      time = try Instant(json: json["at"])
      cause = json["cause"].string ?? ""
      summary = json["summary"].string ?? ""
      eventNames = (json["events"].array ?? []).compactMap { $0["name"].string }
    }

    /// The summary of an undo or a redo is that of the action which it took or brought back.
    var causeText: String {
      let isStep = cause == "undo" || cause == "redo"
      return isStep ? "\(cause) \(summary)" : summary
    }

    /// Each event once, with how often it came, as in "start, todo.add ×3".
    var eventsText: String {
      var counts: [String: Int] = [:]
      for name in eventNames {
        counts[name, default: 0] += 1
      }
      let sorted = counts.sorted { left, right in left.key < right.key }
      let texts = sorted.map { name, count in count == 1 ? name : "\(name) ×\(count)" }
      return texts.joined(separator: ", ")
    }
  }

  /// The query has no word for "all", so this is far more changes than the log keeps.
  private static let everything: Int = Int(Int32.max)

  static let name: String = "log"
  static let options: [Option] = [.limit, .all, .json]
  static let summary: String = "Lists the latest changes, with their time and cause."
  static let examples: [String] = ["ctl log --limit 5"]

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
    var table = Table([.right("Rev"), .left("Time"), .left("Cause"), .left("Events")])
    for change in changes {
      let time = wording.stamp(wording.zone.local(change.time))
      table.add([String(change.rev), time, change.causeText, change.eventsText])
    }
    try Terminal.print(table.lines)
  }
}
