import Client
import Core

struct LogCommand: Subcommand {
  /// The query has no word for "all", so this is far more changes than the log keeps.
  private static let everything: Int = Int(Int32.max)

  static let name: String = "log"
  static let options: [Option] = [
    .limit, .all, .template(with: LoggedChange.placeholderNames), .json,
  ]
  static let summary: String = "Lists the latest changes, with their times."
  static let examples: [String] = ["ctl log -n 5"]

  /// `nil` leaves it to the daemon.
  private let limit: Int?
  private let printsJSON: Bool
  private let template: ListTemplate<LoggedChange>?

  init(_ arguments: Arguments) throws {
    let impliedLimit = arguments.has(.all) ? Self.everything : nil
    limit = try arguments.count(.limit) ?? impliedLimit
    printsJSON = arguments.has(.json)
    template = try ListTemplate(arguments)
  }

  func run() throws {
    let connection = try Connection()
    let query = TypedQuery<[LoggedChange]>("log", ["limit": limit?.json])
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let changes = try connection.ask(query)
    if let template { return try template.print(changes, from: connection) }
    guard !changes.isEmpty else { return try Terminal.print("Nothing has changed yet.") }

    let wording = try connection.wording()
    var table = Table([.right("Rev"), .left("Time"), .text("Change")])
    for change in changes {
      let time = wording.stamp(wording.zone.local(change.at))
      table.add([String(change.rev), time, change.text])
    }
    try Terminal.print(table.lines)
  }
}
