import Client
import Core
import Formats
import Posix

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
  private static let outputOption = Option(
    "output", "FILE", letter: "o", values: .files,
    help: "A file to write, which is replaced only by a whole export. A new one is private.")

  static let name: String = "export"
  static let operands = Operands.many("[RANGE]")
  static let options = [formatOption, outputOption] + ChosenDays.options
  static let summary: String = "Writes your data to standard output, or to a file."
  static let details: String = """
    json is everything, and imports again without loss. csv has the history, ics the history and \
    to-dos, todotxt the to-dos, measurements the readings as CSV, and markdown is for reading.
    A range has the runs that ended in it, its entries and readings, and the to-dos that were \
    completed in it. An open to-do goes by its due date, or without one by when it was added.
    """
  static let examples: [String] = [
    "ctl export --output vigil.json",
    "ctl export --format csv > fasts.csv",
    "ctl export last month --format markdown",
  ]

  private let format: Format
  private let days: ChosenDays
  private let path: String?

  init(_ arguments: Arguments) throws {
    format = arguments.choice(Self.formatOption) ?? .json
    days = try ChosenDays(arguments, words: arguments.operands)
    path = arguments.text(Self.outputOption)
  }

  private var request: JSON {
    guard days.isNarrowed else { return Requests.query("export", [:]) }
    return TypedQuery<JSON>("export", ["from": days.first?.json, "to": days.last?.json]).askedHere()
      .request
  }

  func run() throws {
    let bytes = try contents()
    guard let path, path != "-" else { return try Terminal.write(bytes) }

    switch try Files.status(path)?.kind {
    case nil: try Files.write(bytes, to: path)
    case .file: try Files.rewrite(path, with: bytes)
    default: throw Refusal.invalid("\(path) is not a file, so it is left alone.")
    }
  }

  private func contents() throws -> [UInt8] {
    switch format {
    case .json: try Connection().valueText(for: request) + [.newline]
    case .csv: try contents(\.csv)
    case .ics: try contents(\.calendar)
    case .todotxt: try contents(\.todoText)
    case .markdown: try contents(\.markdown)
    case .measurements: try contents(\.measurementsCSV)
    }
  }

  private func contents(_ text: (Export) -> String) throws -> [UInt8] {
    let connection = try Connection()
    let state = try connection.value(for: days.isNarrowed ? request : Requests.get(""))
    let export = try Export(state: state, connection.wording())
    return Array(text(export).utf8)
  }
}
