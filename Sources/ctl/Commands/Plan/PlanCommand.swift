import Client
import Core

struct PlanCommand: Subcommand {
  private static let fromOption = Option(
    "from", "DAY", phrase: .days,
    help: "The first day, which may be past or ahead; today unless given.")

  static let name = "plan"
  static let operands = Operands.many("[DAYS [GOAL] [TIME] | DAYS rest | off]")
  static let options = [fromOption, .json]
  static let summary = "Shows or changes the week's plan: a goal and a time for each day, or rest."
  static let details = """
    DAYS is as in mon, mon-thu, mon,wed,fri, weekdays, weekends or daily. TIME is when to be \
    reminded to start, or none. A goal or a time that you leave out stays as it is. \
    Once one day has a goal, the days that have none are rest days.
    A fast takes the goal of the day on which it begins, and a day lasts until 04:00. A change \
    leaves earlier days and recorded fasts as they are. Vigil never starts a fast by itself.
    """
  static let examples = [
    "ctl plan", "ctl plan mon-thu 16h 20:00", "ctl plan sun 36h 19:00", "ctl plan fri,sat rest",
    "ctl plan weekdays 18:6 --from monday", "ctl plan off",
  ]
  static var completions: [String] {
    Day.Weekday.allCases.map { $0.shortName.lowercased() } + [
      "weekdays", "weekends", "daily", "off",
    ]
  }

  private let words: TypedWords
  private let printsJSON: Bool

  init(_ arguments: Arguments) {
    words = TypedWords(.plan, arguments, options: [Self.fromOption])
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    let connection = try Connection()
    let parsed = try words.parse(on: connection)
    guard parsed.action.isNull else {
      return try connection.sendAndReport(parsed.action, asJSON: printsJSON)
    }

    let from = try Day?(json: parsed.query["from"])
    let query = TypedQuery.plan(from: from)
    guard !printsJSON else { return try connection.printValue(for: query.request) }
    let view = try PlanView(
      plan: connection.ask(query), isOfToday: from == nil, wording: connection.wording())
    try Terminal.print(view.lines)
  }
}

struct RestCommand: Subcommand {
  static let name = "rest"
  static let operands = Operands.many("[rm] [DAY|RANGE]")
  static let options = [Option.json]
  static let summary = "Makes today or other dates rest days, as for a holiday."
  static let details = """
    No reminder comes on a rest day, and it neither counts in a streak nor breaks one. It is the \
    day on which no fast is to begin, and it may be past. A weekday is the coming one, and a date \
    without a year the nearest. "ctl plan" lists the rest dates, and rm removes some.
    """
  static let examples = [
    "ctl rest", "ctl rest yesterday", "ctl rest next week", "ctl rest 2026-12-24 to 2027-01-02",
    "ctl rest rm friday",
  ]
  static var completions: [String] { ["rm", "today", "tomorrow", "yesterday"] }

  private let words: TypedWords
  private let printsJSON: Bool

  init(_ arguments: Arguments) {
    words = TypedWords(.rest, arguments, options: [])
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    try words.sendAndReport(asJSON: printsJSON)
  }
}
