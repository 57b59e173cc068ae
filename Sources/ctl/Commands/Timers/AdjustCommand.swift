import Client
import Core

struct AdjustCommand: Subcommand {
  private static let adviceOnEnd: String =
    "An end is corrected as in \"ctl history edit last --end 12:45\"."

  static let name: String = "adjust"
  static let operands: Operands = .many("[GOAL] [TIME]")
  static let operandValues: Values = .timers()
  static let options: [Option] = [GoalAndTime.goalOption, GoalAndTime.atOption, .timer, .json]
  static let summary: String = "Corrects the goal or the start of the running fast."
  static let details: String = """
    A clock time is the one nearest to the start that it replaces. The goal is for this fast \
    only. For a fast that has finished there is "ctl history edit".
    """
  static let examples: [String] = ["ctl adjust 20:30", "ctl adjust 18h"]

  static var adviceOnOptions: [String: String] { ["end": adviceOnEnd, "stop": adviceOnEnd] }

  private let action: TypedAction
  /// Whether a time came with no word to say that it is the start.
  private let hasBareTime: Bool
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    let operands = try TimerOperands(arguments)
    let run = try Self.goalAndTime(operands, arguments)
    guard run.goal != nil || run.time != nil else {
      throw UsageError("Give the real start or another goal, as in \"ctl adjust 20:30\".")
    }
    try run.time?.refuseAsShift(signs: "-+")
    action = TypedAction(
      "adjust", ["timer": operands.name, "goal": run.goal, "keep": run.keep, "start": run.time])
    let namesStart = arguments.has(GoalAndTime.atOption) || operands.words.first == "start"
    hasBareTime = run.time != nil && !namesStart
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    if hasBareTime { try refuseIfFinished() }
    try action.sendAndReport(asJSON: printsJSON)
  }

  /// The first word may say which is meant, as in `ctl adjust start 8pm`.
  private static func goalAndTime(_ operands: TimerOperands, _ arguments: Arguments) throws
    -> GoalAndTime
  {
    let rest = operands.words.dropFirst().joined(separator: " ").nonEmpty
    switch operands.words.first {
    case "start":
      try arguments.refuse([GoalAndTime.atOption], because: "the start is given already")
      return GoalAndTime(goal: arguments.text(GoalAndTime.goalOption), time: rest)
    case "goal":
      try arguments.refuse([GoalAndTime.goalOption], because: "the goal is given already")
      return GoalAndTime(goal: rest, time: arguments.text(GoalAndTime.atOption))
    case "end":
      throw UsageError(adviceOnEnd)
    default:
      return try GoalAndTime(operands, arguments)
    }
  }

  /// Right after a stop, a time is more likely meant as the end.
  private func refuseIfFinished() throws {
    let timer = try Connection().status(of: action["timer"] ?? GoalTimer.fast).timer
    guard timer.phase == .finished, let time = action["start"] else { return }
    let option = timer.isFast ? "" : " --timer \(timer.name.shellWord)"
    throw UsageError(
      """
      That run has finished, so \(time.quoted) could be its start or its end. Say which: \
      "ctl history edit last\(option) --end \(time.shellWord)", or the same with --start.
      """)
  }
}
