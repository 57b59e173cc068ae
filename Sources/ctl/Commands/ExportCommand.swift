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
  static let options: [Option] = [formatOption]
  static let summary: String = "Writes your data to standard output."
  static let details: String = """
    json is everything, and imports again without loss. csv has the history, ics the history and \
    to-dos, todotxt the to-dos, measurements the readings as CSV, and markdown is for reading.
    """
  static let examples: [String] = [
    "ctl export > vigil.json",
    "ctl export --format csv > fasts.csv",
  ]

  private let format: Format

  init(_ arguments: Arguments) {
    format = arguments.choice(Self.formatOption) ?? .json
  }

  func run() throws {
    switch format {
    case .json: try Connection().printValue(for: Requests.query("export", [:]))
    case .csv: try write(\.csv)
    case .ics: try write(\.calendar)
    case .todotxt: try write(\.todoText)
    case .markdown: try write(\.markdown)
    case .measurements: try write(\.measurementsCSV)
    }
  }

  private func write(_ text: (Export) -> String) throws {
    let connection = try Connection()
    let state = try connection.value(for: Requests.get(""))
    let export = try Export(state: state, connection.wording())
    try Terminal.write(Array(text(export).utf8))
  }
}
