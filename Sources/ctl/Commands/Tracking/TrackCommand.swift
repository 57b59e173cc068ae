import Client
import Core
import Host

struct TrackCommand: Subcommand {
  private static let atOption = Option(
    "at", "TIME", phrase: .time, help: "When it starts or stops; now unless given.")
  private static let startOption = Option(
    "start", "TIME", phrase: .time, help: "For edit: when the run really started.")
  private static let endOption = Option(
    "end", "TIME", phrase: .time, help: "For edit: when it ended.")
  private static let timeOptions = [atOption, startOption, endOption]

  /// Words that by themselves are hardly meant as a label, with the command for what they ask.
  private static let guesses = [
    "summary": "timesheet", "report": "timesheet", "today": "timesheet today",
    "yesterday": "timesheet yesterday", "day": "timesheet today", "week": "timesheet",
    "month": "timesheet month", "export": "timesheet --csv", "log": "track list",
    "show": "track list",
    "undo": "undo", "pause": "track stop", "end": "track stop", "finish": "track stop",
    "done": "track stop", "resume": "track continue",
  ]
  /// timewarrior's commands that take more words, with those that do their jobs here.
  private static let timewarriorVerbs = [
    "tag": "track label +TAG", "untag": "track label -TAG", "annotate": "track label WORDS",
    "modify": "track edit N --end TIME", "lengthen": "track edit N --end TIME",
    "shorten": "track edit N --end TIME",
  ]

  private static let adviceOnLabel = "To use those words as the label, put start before them."

  static let name = "track"
  static let operands = Operands.many(
    "[[TIME] WORDS | stop | continue | add | edit | cancel | list]")
  static let operandValues = Values.tags(prefix: "+")
  static let options = timeOptions + [.json]
  static let summary = "Tracks time with a stopwatch, and ends the run before."
  static let details = """
    The words are the run's label, +name is a tag, and a number by itself is that to-do. A time \
    before them is an earlier start. After start, the label may begin with any word. With no words, \
    it shows what is being tracked.
    stop [TIME] ends the run, and cancel discards it. continue [N] starts the latest run again, or \
    that one. add START END WORDS records a past run. list [RANGE] [+TAG] has the runs with their numbers.
    label WORDS corrects the run that goes on, or else the latest, and edit N WORDS corrects that \
    one. Both take +name, -name, --start and --end. rm N removes a run.
    After a long sleep, keep all counts that time, keep awake leaves it out, and keep before ends \
    the run there.
    """
  static let examples = [
    "ctl track Write the report +acme", "ctl track 9:15 Standup", "ctl track stop",
    "ctl track add yesterday 14:00 15:30 Workshop +acme", "ctl track edit 12 --end 16:00 -acme",
  ]

  static var completions: [String] { TrackVerb.allCases.map(\.rawValue) + ["list", "rm"] }

  /// A word with a dash is text, or a tag to drop.
  static func takesAsOperand(_ dashedWord: String, after operands: [String]) -> Bool {
    !operands.isEmpty
  }

  private let arguments: Arguments
  private var words: [String] { arguments.operands }
  private var printsJSON: Bool { arguments.has(.json) }

  init(_ arguments: Arguments) throws {
    self.arguments = arguments
    guard let first = words.first else { return }
    let guess = words.count == 1 ? Self.guesses[first] : nil
    guard let command = guess ?? Self.timewarriorVerbs[first] else { return }
    throw UsageError("For that, type \"ctl \(command)\". \(Self.adviceOnLabel)")
  }

  func run() throws {
    let rest = Array(words.dropFirst())
    let hasTime = Self.timeOptions.contains(where: arguments.has)
    switch words.first {
    case nil where !hasTime, "status" where rest.isEmpty:
      try printStatus()
    case "list", "ls":
      try arguments.refuse(Self.timeOptions, because: "list takes a range and tags as its words")
      try TrackedRunList(words: rest, arguments).run()
    case "rm", "remove", "delete":
      try remove(rest.flatMap(\.commaPieces))
    default:
      try TypedWords(.track, arguments, options: Self.timeOptions).sendAndReport(asJSON: printsJSON)
      if !printsJSON { try Connection().warnOfOpenSleep() }
    }
  }

  private func remove(_ references: [String]) throws {
    guard !references.isEmpty, references.allSatisfy(\.namesRecord) else {
      throw UsageError(
        "Name a run by its number or as last, as in \"ctl track rm 3,4\". \(Self.adviceOnLabel)")
    }
    let connection = try Connection()
    let commands = try references.map { reference in
      let run = try connection.record(Fast.self, reference, of: GoalTimer.track)
      guard !run.isFast else { throw Refusal.invalid("#\(run.number) is a fast.") }
      return Call.removeFast(run.id).command
    }
    try connection.sendAndReport(commands, asJSON: printsJSON)
  }

  private func printStatus() throws {
    let connection = try Connection()
    guard !printsJSON else { return try connection.printValue(for: TypedQuery.tracking.request) }
    let view = try TrackingView(tracking: connection.ask(.tracking), wording: connection.wording())
    let hint: Hint = view.tracking.last == nil ? .startTracking : .continueTracking
    let standing = view.standing.followed(by: view.tracking.stopwatch == nil ? [hint] : [])
    let questions = view.tracking.problems.map { $0.message.followed(by: $0.hints) }
    try Terminal.say(([standing, view.today] + questions).joined(separator: "\n"))
  }
}

extension Connection {
  /// A notification is easily missed, so the commands on tracked time ask again.
  func warnOfOpenSleep() throws {
    for problem in try ask(.tracking).problems {
      Terminal.warn(problem.message.followed(by: problem.hints))
    }
  }
}
