import Client
import Core
import Formats

struct TimesheetCommand: Subcommand {
  private static let byOption = Option(
    "by", "WHAT", choices: Timesheet.Grouping.allCases.map(\.rawValue),
    help: "What the rows are; by day and label unless given.")
  private static let containsOption = Option(
    "contains", "TEXT", help: "Counts only the runs whose label has these words.")
  private static let csvOption = Option("csv", help: "Prints a row for each day and label, as CSV.")

  static let name = "timesheet"
  static let operands = Operands.many("[RANGE] [+TAG] [-TAG]")
  static let operandValues = Values.tags(prefix: "+")
  static let options = ChosenDays.options + [byOption, containsOption, csvOption, .json]
  static let summary = "Adds up tracked time and pomodoros, for this week or another range."
  static let details = """
    A run is split at midnight, and one that goes on counts up to now. No minute counts twice: it \
    goes to the stopwatch before a pomodoro, and otherwise to the run that began later. By tag, a \
    run counts for each of its tags and their parents, but once in the total.
    """
  static let examples = [
    "ctl timesheet", "ctl timesheet last week --by tag",
    "ctl timesheet 2026-03 +acme --csv > acme.csv",
  ]

  static func takesAsOperand(_ dashedWord: String, after operands: [String]) -> Bool {
    option(spelled: dashedWord) == nil
  }

  private let days: ChosenDays
  private var narrowing: SearchWords
  private let grouping: Timesheet.Grouping?
  private let printsCSV: Bool
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    narrowing = SearchWords(arguments.operands)
    days = try ChosenDays(arguments, besideTagsIn: narrowing)
    narrowing.textWords = arguments.text(Self.containsOption)?.words ?? []
    grouping = arguments.choice(Self.byOption)
    printsCSV = arguments.has(Self.csvOption)
    printsJSON = arguments.has(.json)
    if printsJSON { try arguments.refuse([Self.csvOption], because: "--json says what to print") }
  }

  func run() throws {
    let connection = try Connection()
    let query = TypedQuery.timesheet(from: days.first, to: days.last, by: grouping)
    let sheet = try connection.ask(query.narrowed(by: narrowing))
    if printsJSON {
      try Terminal.print(sheet.rows.json)
    } else if printsCSV {
      try Terminal.write(Array(Export.csv(of: sheet, by: grouping ?? .label).utf8))
    } else if sheet.rows.isEmpty {
      try Terminal.say("No time was tracked in \(sheet.days.phrase).")
    } else {
      try Terminal.print(TimesheetView(sheet: sheet, grouping: grouping).lines)
    }
    try connection.warn(ofUnknownTags: narrowing.tags + narrowing.excludedTags)
    try connection.warnOfOpenSleep()
  }
}
