import Client
import Core
import Formats
import Host

/// Reads a file and sends its records, so that the daemon needs to know no format but its own.
struct ImportCommand: Subcommand {
  private static let dryRunOption: Option = Option(
    "dry-run", help: "Shows what would happen, and changes nothing.")
  private static let goalOption: Option = Option(
    "goal", "DURATION", help: "The goal of fasts that have none.")
  private static let tagOption: Option = Option(
    "tag", "NAME", help: "Takes only the intervals or rows with this tag, activity or user.")
  private static let timerOption = Option(
    "timer", "NAME", choices: [GoalTimer.track, GoalTimer.fast],
    help: "With track, timewarrior's intervals become tracked time, with their tags.")
  private static let datesOption: Option = Option(
    "dates", "ORDER", choices: DateOrder.allCases.map(\.rawValue),
    help: "Whether dates such as 03/04/2025 have the day, the month or the year first.")
  private static let formatOption: Option = Option(
    "format", "FORMAT", choices: [Import.Format.todoText, .jrnl].map(\.rawValue),
    help: "Reads a file as to-dos or as a journal, although it lacks their marks.")
  private static let unitOption: Option = Option(
    "unit", "UNIT", values: .words(KnownUnit.allCases.map(\.rawValue)),
    help: "The unit of readings that have none, such as kg or lb.")
  private static let kindOption: Option = Option(
    "kind", "KIND", help: "What a table's readings are of, or which of its kinds to take.")
  private static let moodsOption: Option = Option(
    "moods", "LEVELS", help: "The levels of your own moods in Daylio, as in tired=2,calm=4.")
  private static let encodingOption: Option = Option(
    "encoding", "NAME", help: "The file's encoding if it is not UTF-8, such as windows-1252.")
  private static let matchesOption: Option = Option(
    "matches", aliases: ["verbose"],
    help: "Lists each record that was there already, with the one that it matched.")

  /// About how much goes in one request. It fits the socket's buffer, so sending it takes no wait.
  private static let partSize: Int = 128.kibibytes

  static let name: String = "import"
  static let operands: Operands = .one("FILE")
  static let operandValues: Values = .files
  static let options: [Option] =
    [
      dryRunOption, matchesOption, goalOption, tagOption, timerOption, unitOption, kindOption,
      datesOption,
      moodsOption, encodingOption, formatOption,
    ] + Import.ColumnRole.allCases.map(\.option) + [.json]
  static let summary: String = "Adds another app's fasts, weights, to-dos, journal or tracked time."
  static let details: String = """
    It recognises Zero (JSON and CSV), FastTrack, Sunrise, FastTimes, timewarrior, tables of fasts \
    or of starts and stops, Apple Health, Garmin Connect, Samsung Health, trale, the weights of \
    most scales, todo.txt, Taskwarrior, the tasks in an ICS file, jrnl, Day One, Daylio and \
    Vigil's own exports. FILE may be - for standard input.
    The report names all that was left out or guessed. If no row could be read, the exit status is \
    1. Importing again adds nothing, and undo takes an import back.
    For any other table, name its columns. A COLUMN is a title or a number from 1, and Day+Time \
    joins two.
    """
  static let examples: [String] = [
    "ctl import --dry-run biodata.json",
    "ctl import --unit lb weights.csv",
    "ctl import --start-column Beginn --end-column Ende fasten.csv",
    "timew export | ctl import --timer track -",
    "timew export | ctl import --tag fast --goal 16h -",
  ]

  /// A file's name may begin with a dash.
  static func takesAsOperand(_ dashedWord: String, after operands: [String]) -> Bool { true }

  private let source: ImportSource
  private var readingOptions: Import.Options = Import.Options(now: .now, zone: .system)
  private let isDryRun: Bool
  private let listsMatches: Bool
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    guard let path = arguments.operands.first else {
      throw UsageError("Name a file, as in \"ctl import fasts.csv\".")
    }
    let encoding = TextEncoding(named: arguments.text(Self.encodingOption))
    source = ImportSource(path: path, encoding: encoding)
    readingOptions.goal = try arguments.seconds(Self.goalOption)
    readingOptions.tag = arguments.text(Self.tagOption)
    readingOptions.isTrackedTime = arguments.text(Self.timerOption) == GoalTimer.track
    if readingOptions.isTrackedTime {
      try arguments.refuse([Self.goalOption], because: "tracked time has no goal")
    }
    readingOptions.dateOrder = arguments.choice(Self.datesOption)
    readingOptions.format = arguments.choice(Self.formatOption)
    readingOptions.unit = arguments.text(Self.unitOption)?.trimmed.nonEmpty
    readingOptions.kind = arguments.text(Self.kindOption)?.trimmed.nonEmpty
    readingOptions.moods = try Self.moods(in: arguments.text(Self.moodsOption) ?? "")
    readingOptions.namedZone = Zone.named
    for role in Import.ColumnRole.allCases {
      readingOptions.columns[role] = arguments.text(role.option)
    }
    listsMatches = arguments.has(Self.matchesOption)
    isDryRun = arguments.has(Self.dryRunOption)
    printsJSON = arguments.has(.json)
  }

  private static func moods(in text: String) throws -> [String: Int] {
    var levels: [String: Int] = [:]
    for pair in text.split(separator: ",") {
      guard let (name, number) = pair.halves(at: "="), let level = Int(number.trimmed),
        (1...5).contains(level)
      else {
        throw UsageError(
          "--moods: \(pair.quoted) is not a mood with a level from 1 to 5, as in tired=2,calm=4.")
      }
      levels[name.trimmed.lowercased()] = level
    }
    return levels
  }

  func run() throws {
    // An error must not land on the line that shows progress.
    defer { Terminal.clearProgress() }
    Terminal.showProgress("Reading…")
    let file = try source.read(readingOptions)
    let result = try send(file)
    Terminal.clearProgress()

    let report = try ImportReport(
      file: file, result: result, isDryRun: isDryRun, wasGoalGiven: readingOptions.goal != nil)
    if printsJSON {
      try Terminal.print(report.json)
    } else {
      try Terminal.say(report.lines(listingMatches: listsMatches).joined(separator: "\n"))
    }
    if file.isFailure { throw Refusal.invalid("Nothing in \(source.name) could be imported.") }
  }

  /// Stages the records in parts, commits them all as one change, and returns its result.
  private func send(_ file: Import) throws -> JSON {
    var sender = ImportSender(try Connection())
    let total = file.rows.count
    try Archive.parts(file.rows, size: Self.partSize) { records, sent in
      try sender.stage(records)
      Terminal.showProgress("Sending: \(sent) of \(total)")
    }

    let commit: Call =
      listsMatches
      ? .importRecordsListingMatches([:], dryRun: isDryRun) : .importRecords([:], dryRun: isDryRun)
    let work = "\(isDryRun ? "Checking" : "Storing") \(total.counted("record"))…"
    // Until now, stopping would have stored nothing.
    let warning = isDryRun ? "" : " (this goes on after Ctrl-C)"
    Terminal.showProgress(work + warning)
    let reply = try sender.commit(commit.command.json) { seconds in
      Terminal.showProgress("\(work) \(seconds) s\(warning)")
    }
    return reply["result"]
  }
}

extension Import.ColumnRole {
  fileprivate var option: Option {
    let help =
      switch self {
      case .start: "The column with each fast's start."
      case .end: "The column with its end."
      case .length: "The column with its length."
      case .goal: "The column with its goal."
      case .date: "The column with a reading's date, or with the day of a start that has none."
      case .value: "The column with a reading's value."
      case .note: "The column with the notes."
      }
    // --goal is the goal itself.
    return Option(
      rawValue + "-column", "COLUMN", aliases: self == .goal ? [] : [rawValue], help: help)
  }
}
