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
  static let options: [Option] = [overrunOption, .names, .limit, .json]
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
    try arguments.refuse([.names, .limit], because: "it is for the list")
    try action().sendAndReport(asJSON: arguments.has(.json))
  }

  private func action() throws -> TypedAction {
    let name = words[0]
    let length = words.dropFirst().joined(separator: " ").nonEmpty
    if Self.removeWords.contains(name), words.count == 2 {
      return TypedAction("timer.remove", ["timer": words[1]])
    }
    try refuseOtherOrders()
    if name != GoalTimer.fast { try refuseUnclearLength() }
    // The fast's goal lasts only if "ctl goal" sets it.
    let keep = name == GoalTimer.fast && length != nil ? "false" : nil
    let overrun = arguments.has(Self.overrunOption) ? "true" : nil
    return TypedAction("start", ["timer": name, "goal": length, "keep": keep, "overrun": overrun])
  }

  /// Neither a length nor a verb such as `stop` is taken for a new timer's name.
  private func refuseOtherOrders() throws {
    if Length.seconds(words[0]) != nil || Int(words[0]) != nil {
      throw UsageError("A timer's name comes first, as in \"ctl timer tea 4m\".")
    }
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

  private func refuseUnclearLength() throws {
    let length = words.dropFirst().joined(separator: " ")
    let hasLongName = words.count > 2 && words[1].allSatisfy(\.isLetter)
    if hasLongName {
      throw UsageError("A timer's name is one word, as in \"ctl timer green-tea 4m\".")
    }
    // As the fast's goal, 12:12 is a ratio. For an egg it is not.
    guard let (left, right) = length.halves(at: ":"), right.count == 2,
      let larger = UInt8(left), let smaller = UInt8(right)
    else { return }
    throw UsageError(
      "\(length) needs its units. Write \(larger)m\(smaller)s or \(larger)h\(smaller)m.")
  }

  private func list() throws {
    let limit = try arguments.count(.limit) ?? .max
    let connection = try Connection()
    let timers = try connection.timers().prefix(limit)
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
