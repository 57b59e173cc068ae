import Client
import Core
import Formats
import Host
import Posix

/// Reads a file and sends its records, so that the daemon needs to know no format but its own.
struct ImportCommand: Subcommand {
  private static let dryRunOption: Option = Option(
    "dry-run", help: "Shows what would happen, and changes nothing.")
  private static let goalOption: Option = Option(
    "goal", "DURATION", help: "The goal of fasts that have none.")
  private static let tagOption: Option = Option(
    "tag", "NAME", help: "Which timewarrior intervals are fasts.")
  private static let datesOption: Option = Option(
    "dates", "ORDER", choices: DateOrder.allCases.map(\.rawValue),
    help: "Whether dates such as 03/04/2025 have the day or the month first.")
  private static let formatOption: Option = Option(
    "format", "FORMAT", choices: ["todotxt"],
    help: "Reads a list with no todo.txt marks as to-dos.")

  /// About how much goes in one request.
  private static let partSize: Int = 1.mebibytes

  static let name: String = "import"
  static let operands: Operands = .one("FILE")
  static let operandValues: Values = .files
  static let options: [Option] = [
    dryRunOption, goalOption, tagOption, datesOption, formatOption, .json,
  ]
  static let summary: String = "Adds another app's fasts, to-dos or journal, as one change."
  static let details: String = """
    It recognises Zero (JSON and CSV), FastTrack, Sunrise, FastTimes, timewarrior, any CSV with \
    start and end columns, todo.txt, Taskwarrior, the tasks in an ICS file, jrnl and Vigil's own \
    exports. Local times are read in your zone. Importing again adds nothing, and \
    undo takes an import back. FILE may be - for standard input.
    """
  static let examples: [String] = [
    "ctl import --dry-run biodata.json",
    "timew export | ctl import --tag fast --goal 16h -",
  ]

  /// A file's name may begin with a dash.
  static func takesAsOperand(_ dashedWord: String, after operands: [String]) -> Bool { true }

  private let path: String
  private var readingOptions: Import.Options = Import.Options(now: .now, zone: .system)
  private let isDryRun: Bool
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    guard let path = arguments.operands.first else {
      throw UsageError("Name a file, as in \"ctl import fasts.csv\".")
    }
    self.path = path
    readingOptions.goal = try arguments.seconds(Self.goalOption)
    readingOptions.tag = arguments.text(Self.tagOption)
    readingOptions.dateOrder = arguments.choice(Self.datesOption)
    readingOptions.isTodoList = arguments.has(Self.formatOption)
    isDryRun = arguments.has(Self.dryRunOption)
    printsJSON = arguments.has(.json)
  }

  private var readsStandardInput: Bool { path == "-" }

  func run() throws {
    // An error must not land on the line that shows progress.
    defer { Terminal.clearProgress() }
    Terminal.showProgress("Reading…")
    let file = try Refusal.naming(path) { try readFile() }
    let result = try send(file)
    Terminal.clearProgress()

    let report = try ImportReport(
      file: file, result: result, isDryRun: isDryRun, wasGoalGiven: readingOptions.goal != nil)
    if printsJSON {
      try Terminal.print(report.json)
    } else {
      try Terminal.print(report.lines)
    }
  }

  private func readFile() throws -> Import {
    let textFile = try TextFile(readBytes())
    let file = try Import(textFile.text, readingOptions)
    textFile.warnIfGuessed(readsStandardInput ? "Standard input" : path.sanitized)
    return file
  }

  private func readBytes() throws -> [UInt8] {
    if readsStandardInput { return try Descriptor.input.readAll(limit: Limit.importedFile) }
    return try Files.read(path, limit: Limit.importedFile)
  }

  /// Stages the records in parts, commits them all as one change, and returns its result.
  private func send(_ file: Import) throws -> JSON {
    let connection = try Connection()
    let total = file.rows.count
    try Archive.parts(file.rows, size: Self.partSize) { records, sent in
      try connection.perform(.stageRecords(records))
      Terminal.showProgress(sent < total ? "Sending: \(sent) of \(total)" : "Storing…")
    }
    let commit = Call.importRecords([:], dryRun: isDryRun).command
    return try connection.perform(.command(commit), timeout: Connection.importTimeout)
  }
}
