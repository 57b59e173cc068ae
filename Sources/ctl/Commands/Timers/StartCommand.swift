import Core

struct StartCommand: Subcommand {
  static let name: String = "start"
  static let aliases: [String] = ["begin"]
  static let operands: Operands = .many("[GOAL] [TIME]")
  static let operandValues: Values = .timers()
  static let options: [Option] = [GoalAndTime.goalOption, GoalAndTime.atOption, .timer, .json]
  static let summary: String = "Starts a fast, now or at an earlier time."
  static let details: String = """
    GOAL, such as 36h, 18:6 or omad, is for this fast only; "ctl goal" sets the lasting one. \
    14:10 could be a goal or a time, so it needs --goal or --at.
    """
  static let examples: [String] = [
    "ctl start", "ctl start 36h", "ctl start 20:00", "ctl start 18:6 yesterday 8pm",
  ]

  private let action: TypedAction
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    let operands = try TimerOperands(arguments)
    let run = try GoalAndTime(operands, arguments)
    action = TypedAction(
      "start", ["timer": operands.name, "goal": run.goal, "keep": run.keep, "at": run.time])
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    try action.sendAndReport(asJSON: printsJSON)
  }
}
