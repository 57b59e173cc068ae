import Client
import Core

struct GoalCommand: Subcommand {
  static let name: String = "goal"
  static let operands: Operands = .many("[GOAL]")
  static let options: [Option] = [.timer, .json]
  static let summary: String = "Shows or sets the lasting goal."
  static let details: String = """
    A running fast follows the new goal, unless it has one of its own. A day's goal from \
    "ctl plan" or from config.ini comes first.
    """
  static let examples: [String] = ["ctl goal", "ctl goal 18:6"]

  static var completions: [String] { Length.presets.map(\.key) }

  private let words: TypedWords
  private let printsJSON: Bool

  init(_ arguments: Arguments) {
    words = TypedWords(.goal, arguments, options: [.timer])
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    let connection = try Connection()
    let parsed = try words.parse(on: connection)
    let setsGoal = !parsed.action.isNull
    if setsGoal {
      try connection.sendAndReport(parsed.action, asJSON: printsJSON)
      if printsJSON { return }
    }
    let timer = (setsGoal ? parsed.action : parsed.query)["timer"]
    let report = try connection.ask(TypedQuery<GoalReport>("goal", ["timer": timer]))
    guard !printsJSON else { return try Terminal.print(report.json) }
    if !setsGoal {
      let current = try connection.status(of: report.timer).timer
      try Terminal.say(Self.describe(lastingGoal: report.goal, of: current))
    }
    if let exceptions = Self.describeWeekdays(in: report) { try Terminal.say(exceptions) }
  }

  private static func describe(lastingGoal: Int, of timer: GoalTimer) -> String {
    let sentence = "The goal of \(timer.title) is \(Length.text(lastingGoal))."
    guard timer.isActive, timer.goal != lastingGoal else { return sentence }
    return "\(sentence) The one that is running has its own, \(Length.text(timer.goal))."
  }

  private static func describeWeekdays(in report: GoalReport) -> String? {
    let goals = report.weekdays.goals.sorted(by: <)
    if report.isPlanned {
      let days = goals.map { position, _ in Day.Weekday.allCases[position] }
      return "The plan's goal comes first: it has one for \(days.phrase)."
        .followed(by: [.query("plan", "shows it")])
    }
    let phrases = goals.map { position, seconds in
      "\(Length.text(seconds)) on \(Day.weekdays[position].sentenceCased)s"
    }
    return goals.isEmpty ? nil : "By config.ini, it is \(phrases.listed("and"))."
  }
}
