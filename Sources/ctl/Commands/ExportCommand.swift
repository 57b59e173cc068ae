import Client
import Core
import Formats

struct ExportCommand: Subcommand {
  private enum Format: String, CaseIterable {
    case json
    case csv
    case ics
    case todotxt
    case markdown
    case measurements
  }

  private static let formatOption: Option = Option(
    "format", "FORMAT", choices: Format.allCases.map(\.rawValue),
    help: "What to write; json unless given.")

  static let name: String = "export"
  static let operands = Operands.many("[RANGE]")
  static let options = [formatOption] + ChosenDays.options
  static let summary: String = "Writes your data to standard output."
  static let details: String = """
    json is everything, and imports again without loss. csv has the history, ics the history and \
    to-dos, todotxt the to-dos, measurements the readings as CSV, and markdown is for reading.
    A range has the runs that ended in it, its entries and readings, and the to-dos that were \
    completed in it. An open to-do goes by its due date, or without one by when it was added.
    """
  static let examples: [String] = [
    "ctl export > vigil.json",
    "ctl export --format csv > fasts.csv",
    "ctl export last month --format markdown",
  ]

  private let format: Format
  private let days: ChosenDays

  init(_ arguments: Arguments) throws {
    format = arguments.choice(Self.formatOption) ?? .json
    days = try ChosenDays(arguments, words: arguments.operands)
  }

  private var request: JSON {
    guard days.isNarrowed else { return Requests.query("export", [:]) }
    return TypedQuery<JSON>("export", ["from": days.first?.json, "to": days.last?.json]).askedHere()
      .request
  }

  func run() throws {
    switch format {
    case .json: try Connection().printValue(for: request)
    case .csv: try write(\.csv)
    case .ics: try write(\.calendar)
    case .todotxt: try write(\.todoText)
    case .markdown: try write(\.markdown)
    case .measurements: try write(\.measurementsCSV)
    }
  }

  private func write(_ text: (Export) -> String) throws {
    let connection = try Connection()
    let state = try connection.value(for: days.isNarrowed ? request : Requests.get(""))
    let export = try Export(state: state, connection.wording())
    try Terminal.write(Array(text(export).utf8))
  }
}
