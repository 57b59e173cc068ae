import Core

struct AdjustCommand: Subcommand {
  private static let adviceOnEnd: String =
    "An end is corrected as in \"ctl history edit last --end 12:45\"."

  static let name: String = "adjust"
  static let operands: Operands = .many("[GOAL] [TIME]")
  static let operandValues: Values = .timers()
  static let options: [Option] = [.runGoal, .runStart, .timer, .json]
  static let summary: String = "Corrects the goal or the start of the running fast."
  static let details: String = """
    A clock time is the one nearest to the start that it replaces. The goal is for this fast \
    only. For a fast that has finished there is "ctl history edit".
    """
  static let examples: [String] = ["ctl adjust 20:30", "ctl adjust 18h"]

  static var adviceOnOptions: [String: String] { ["end": adviceOnEnd, "stop": adviceOnEnd] }

  private let words: TypedWords
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    try arguments.refusePairs()
    words = TypedWords(.adjust, arguments, options: [.timer, .runGoal, .runStart])
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    try words.sendAndReport(asJSON: printsJSON)
  }
}
