import Client
import Core
import Host
import Posix

/// Finds the subcommand that was asked for, runs it, and turns its error into an exit status.
enum Program {
  static let summary: String =
    "Talks to vigild, which keeps your fast, timers, to-dos, journal, weight and weather."

  /// In the order in which the help and the manual list them.
  static let groups: KeyValuePairs<String, [any Subcommand.Type]> = [
    "Fasting and timers": [
      TodayCommand.self, LiveCommand.self, AppCommand.self, StartCommand.self, StopCommand.self,
      CancelCommand.self,
      ToggleCommand.self, AdjustCommand.self, GoalCommand.self, PlanCommand.self, RestCommand.self,
      StatusCommand.self,
      TimerCommand.self, PauseCommand.self, ResumeCommand.self, PomodoroCommand.self,
      TrackCommand.self,
      PhoneCommand.self, ShareCommand.self,
    ],
    "Records": [
      HistoryCommand.self, StatsCommand.self, TimesheetCommand.self, ReviewCommand.self,
      ReportCommand.self, TodoCommand.self,
      JournalCommand.self, SearchCommand.self, WeightCommand.self, MeasureCommand.self,
      TagsCommand.self,
      WeatherCommand.self,
    ],
    "Your data and settings": [
      UndoCommand.self, RedoCommand.self, LogCommand.self, ImportCommand.self, ExportCommand.self,
      SyncCommand.self, CloudCommand.self, ConfigCommand.self, DoctorCommand.self,
      ManualCommand.self,
    ],
    "Bars and scripts": [
      BarCommand.self, SendCommand.self, GetCommand.self, WatchCommand.self, WaitCommand.self,
    ],
  ]

  static let commands: [any Subcommand.Type] = groups.flatMap(\.value)

  /// Words that people try, mostly from timewarrior, and the commands that do those jobs here.
  private static let guesses: [String: String] = [
    "fast": "start", "summary": "timesheet", "list": "history",
    "modify": "history edit last", "edit": "history edit last", "delete": "history rm last",
    "water": "measure water", "mood": "measure mood", "measurements": "measure",
    "annotate": "history edit last --note TEXT", "week": "history week", "month": "history month",
    "backup": "export --output FILE", "restore": "import FILE",
  ]

  static var commandNames: [String] { commands.map { $0.name } }

  static func run() -> ExitStatus {
    var helpCommand = "ctl --help"
    do {
      let words = try commandLine()
      let first = words.first ?? TodayCommand.name
      let rest = words.dropFirst()
      switch first {
      case "--version", "version":
        try Terminal.print("ctl \(Version.release)")
      case "--help", "-h", "help":
        try printHelp(about: rest.first)
      default:
        let command = try command(named: first)
        helpCommand = "ctl \(command.name) --help"
        try run(command, with: rest)
      }
      return .done
    } catch {
      return report(error, helpCommand: helpCommand)
    }
  }

  private static func run(_ command: any Subcommand.Type, with words: ArraySlice<String>) throws {
    let arguments = try Arguments(words, for: command)
    if arguments.wantsHelp {
      try Terminal.print(Help.page(for: command, topic: arguments.operands.first))
    } else {
      try command.init(arguments).run()
    }
  }

  private static func printHelp(about name: String?) throws {
    guard let name else { return try Terminal.print(Help.overview) }
    try Terminal.print(Help.page(for: command(named: name)))
  }

  private static func report(_ error: any Error, helpCommand: String) -> ExitStatus {
    switch error {
    case let exit as Exit:
      return exit.status
    case let error as UsageError:
      Terminal.warn("\(error)\nSee \"\(helpCommand)\".")
      return .wrongUsage
    default:
      Terminal.warn(error.withCommands.sanitized)
      if let refusal = error as? Refusal { warnIfDaemonIsOfAnotherRelease(after: refusal) }
      return error is Unreachable ? .unreachable : .refused
    }
  }

  /// After an upgrade the old daemon runs on, and refuses what it does not know.
  private static func warnIfDaemonIsOfAnotherRelease(after refusal: Refusal) {
    guard [.unknownAction, .badRequest, .invalidArgument].contains(refusal.code) else { return }
    // This is only a hint, so a daemon that does not answer is no further error.
    let report = try? Connection().ask(TypedQuery<VersionReport>("version"), timeout: .seconds(1))
    guard let version = report?.release, version != Version.release else { return }
    Terminal.warn(
      """
      The daemon is \(version.sanitized), and ctl is \(Version.release). \
      After an upgrade, run "systemctl --user restart vigil.service".
      """)
  }

  private static func command(named name: String) throws -> any Subcommand.Type {
    if let command = commands.first(where: { $0.names.contains(name) }) { return command }
    let isAction = Vocabulary.vigil.action(named: name) != nil
    let meant = isAction ? "send \(name)" : guesses[name]
    let advice = meant.map { " Try \"ctl \($0)\"." } ?? commandNames.suggestion(for: name)
    throw UsageError("There is no command \(name.quoted).\(advice)")
  }

  /// The words after the program's name.
  private static func commandLine() throws -> [String] {
    var words: [String] = []
    for index in stride(from: 1, to: Int(CommandLine.argc), by: 1) {
      // `CommandLine.arguments` would repair bad UTF-8 silently, and so store what was not typed.
      guard let bytes = CommandLine.unsafeArgv[index], let word = String(validatingCString: bytes)
      else { throw Refusal.invalid("Argument \(index) is not valid UTF-8.") }
      words.append(word)
    }
    // "ctl --json status" works as "ctl status --json" does.
    if words == ["--json"] { words.append(TodayCommand.name) }
    if words.first == "--json" { words.swapAt(0, 1) }
    return words
  }
}
