import Core

struct AdjustCommand: Subcommand {
  static let name: String = "adjust"
  static let operands: Operands = .many("[GOAL] [TIME]")
  static let operandValues: Values = .timers()
  static let options: [Option] = [GoalAndTime.goalOption, GoalAndTime.atOption, .timer, .json]
  static let summary: String = "Corrects the goal or the start of the running fast."
  static let details: String = """
    A clock time is the one nearest to the start that it replaces. The goal is for this fast \
    only. Until the next fast starts, it corrects the one that has just finished.
    """
  static let examples: [String] = ["ctl adjust 20:30", "ctl adjust 18h"]

  private let action: TypedAction
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    let operands = try TimerOperands(arguments)
    let run = try GoalAndTime(operands, arguments)
    guard run.goal != nil || run.time != nil else {
      throw UsageError("Give the real start or another goal, as in \"ctl adjust 20:30\".")
    }
    action = TypedAction(
      "adjust", ["timer": operands.name, "goal": run.goal, "keep": run.keep, "start": run.time])
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    try action.sendAndReport(asJSON: printsJSON)
  }
}
