import Client
import Core

struct GetCommand: Subcommand {
  private static let revOption: Option = Option(
    "rev", "N", help: "Reads the state as it was at a retained revision.")

  static let name: String = "get"
  static let operands: Operands = .one("[POINTER]")
  static let options: [Option] = [revOption, .json]
  static let summary: String = "Prints a part of the state as JSON."
  static let examples: [String] = [
    "ctl get /timers/fast",
    "ctl get /timers/fast/phase",
    "ctl get --rev 12 /todos",
  ]

  static var completions: [String] {
    Catalog.vigil.visibleTypes.map { "/" + $0.kind } + ["/timers/fast"]
  }

  private let connection: Connection
  private let pointer: String
  private let rev: Int?

  init(_ arguments: Arguments) throws {
    // A missing daemon is reported ahead of a bad option, and the exit status shows which.
    connection = try Connection()
    pointer = arguments.operands.first ?? ""
    rev = try arguments.count(Self.revOption)
  }

  func run() throws {
    try connection.printValue(for: Requests.get(pointer, rev: rev))
  }
}
