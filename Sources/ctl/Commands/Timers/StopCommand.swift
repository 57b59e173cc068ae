import Core

struct StopCommand: Subcommand {
  private static let atOption: Option = Option(
    "at", "TIME", aliases: ["end"], phrase: .time, help: "When it ended.")

  static let name: String = "stop"
  static let aliases: [String] = ["finish", "end"]
  static let operands: Operands = .many("[TIME]")
  static let operandValues: Values = .timers()
  static let options: [Option] = [.note, atOption, .timer, .json]
  static let summary: String = "Ends the fast and adds it to the history."
  static let details: String = """
    TIME is when it ended, if not now. +16h counts from the start. A timer's name ends that timer.
    """
  static let examples: [String] = [
    "ctl stop", "ctl stop 12:30 --note 'felt fine'", "ctl stop +16h", "ctl stop tea",
  ]

  private let words: TypedWords
  private let printsJSON: Bool

  init(_ arguments: Arguments) {
    words = TypedWords(.finish, arguments, options: [.timer, Self.atOption, .note])
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    try words.sendAndReport(asJSON: printsJSON)
  }
}
