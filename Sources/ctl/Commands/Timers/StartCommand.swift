import Core

struct StartCommand: Subcommand {
  static let name: String = "start"
  static let aliases: [String] = ["begin"]
  static let operands: Operands = .many("[GOAL] [TIME]")
  static let operandValues: Values = .timers()
  static let options: [Option] = [.runGoal, .runStart, .timer, .json]
  static let summary: String = "Starts a fast, now or at an earlier time."
  static let details: String = """
    GOAL, such as 36h, 18:6 or omad, is for this fast only; "ctl goal" sets the lasting one. \
    14:10 could be a goal or a time, so it needs --goal or --at.
    """
  static let examples: [String] = [
    "ctl start", "ctl start 36h", "ctl start 20:00", "ctl start 18:6 yesterday 8pm",
  ]

  private let words: TypedWords
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    try arguments.refusePairs()
    words = TypedWords(.start, arguments, options: [.timer, .runGoal, .runStart])
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    try words.sendAndReport(asJSON: printsJSON)
  }
}
