import Client
import Core

struct TimerCommand: Subcommand {
  private static let overrunOption: Option = Option("overrun", help: "Runs on past its length.")
  private static let removeWords: Set<String> = ["rm", "remove", "delete"]
  private static let listWords: [[String]] = [[], ["list"], ["ls"]]

  static let name: String = "timer"
  static let aliases: [String] = ["timers"]
  static let operands: Operands = .many("[NAME [LENGTH] | rm NAME]")
  static let operandValues: Values = .timers()
  static let options: [Option] = [
    overrunOption, .names, .limit, .template(with: GoalTimer.placeholderNames), .json,
  ]
  static let summary: String = "Starts another timer, or lists the timers."
  static let details: String = """
    A timer runs beside the fast and finishes by itself. It keeps its length, so the next time \
    its name is enough. rm removes a timer, and keeps its history.
    """
  static let examples: [String] = ["ctl timer tea 4m", "ctl timer tea", "ctl timer"]

  private let arguments: Arguments
  private let words: [String]

  init(_ arguments: Arguments) {
    self.arguments = arguments
    words = arguments.operands
  }

  func run() throws {
    guard !Self.listWords.contains(words) else { return try list() }
    try arguments.refuse([.names, .limit, .template], because: "it is for the list")
    let printsJSON = arguments.has(.json)
    if Self.removeWords.contains(words[0]) {
      guard words.count == 2 else {
        throw UsageError("Name one timer, as in \"ctl timer rm tea\".")
      }
      return try Connection().sendAndReport(
        [Call.removeTimer(words[1]).command], asJSON: printsJSON)
    }
    try refuseVerbAsName()
    let fields = TypedFields(["overrun": arguments.has(Self.overrunOption) ? "true" : nil])
    try TypedWords(grammar: .timer, words: words, fields: fields).sendAndReport(asJSON: printsJSON)
  }

  /// A verb such as `stop` is not taken for a new timer's name.
  private func refuseVerbAsName() throws {
    let verbs: [any Subcommand.Type] = [
      StartCommand.self, StopCommand.self, CancelCommand.self, PauseCommand.self,
      ResumeCommand.self, StatusCommand.self,
    ]
    let verbWords = verbs.flatMap { $0.names }
    guard let verb = words.first(where: verbWords.contains) else { return }
    let others = words.filter { $0 != verb }.map(\.shellWord)
    let isNewTimer = StartCommand.names.contains(verb)
    let command = (["ctl", isNewTimer ? Self.name : verb] + others).joined(separator: " ")
    throw UsageError("timer has no command \(verb.quoted). Try \"\(command)\".")
  }

  private func list() throws {
    let limit = try arguments.count(.limit) ?? .max
    let template = try ListTemplate<GoalTimer>(arguments)
    let connection = try Connection()
    let timers = try connection.timers().prefix(limit)
    if let template { return try template.print(timers, from: connection) }
    if arguments.has(.json) {
      let rows = timers.map { timer in timer.json.with("timer", timer.name.json) }
      return try Terminal.print(.array(rows))
    }
    guard !arguments.has(.names) else { return try Terminal.print(timers.map(\.name.sanitized)) }

    let wording = try connection.wording()
    var table = Table([.left("Timer"), .left("Phase"), .right("Elapsed"), .left("Goal")])
    for timer in timers {
      let view = TimerView(status: TimerStatus(timer: timer), wording: wording)
      let elapsed = timer.phase == .idle ? "" : view.elapsed(withSeconds: view.isShort)
      table.add([timer.name, view.standing, elapsed, view.goal])
    }
    try Terminal.print(table.lines)
  }
}
