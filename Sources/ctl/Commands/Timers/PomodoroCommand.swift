import Client
import Core

struct PomodoroCommand: Subcommand {
  private enum Verb: String, CaseIterable {
    case start
    case label
    case pause
    case resume
    case skip
    case stop
    case status

    /// Also takes the words that Vigil's other commands and other pomodoro programs use.
    init?(typed word: String) {
      switch word.lowercased() {
      case "continue": self = .resume
      case "next": self = .skip
      case "finish", "end": self = .stop
      default: self.init(rawValue: word.lowercased())
      }
    }

    var takesLabel: Bool { self == .start || self == .label }
  }

  /// Words that are hardly meant as a label, with the command that does what they ask for.
  private static let guesses: [String: String] = [
    "cancel": "ctl cancel pomodoro", "reset": "ctl cancel pomodoro", "stats": statsCommand,
    "history": "ctl history --timer pomodoro", "list": "ctl history --timer pomodoro",
    "log": "ctl history --timer pomodoro", "toggle": "ctl pomodoro pause",
    "break": "ctl pomodoro skip", "done": "ctl pomodoro skip",
  ]
  private static let statsCommand: String = "ctl stats --timer pomodoro"

  static let name: String = "pomodoro"
  static let operands: Operands = .many("[LABEL|N|pause|resume|skip|stop|status|label TEXT]")
  static let options: [Option] = [.json]
  static let summary: String = "Starts a round of work, which a break follows."
  static let details: String = """
    The label stays from round to round, and is the note of each round's record. A number is \
    the to-do to work on. After start or \
    label, any words are the label, and an empty one clears it. skip goes on to the next phase, \
    and stop ends the cycle. The lengths are under [pomodoro] in the configuration.
    """
  static let examples: [String] = [
    "ctl pomodoro Write the report", "ctl pomodoro 3", "ctl pomodoro skip", "ctl pomodoro stop",
    statsCommand,
  ]

  static var completions: [String] { Verb.allCases.map(\.rawValue) }

  private let verb: Verb
  private let label: FieldChange<String>
  /// The to-do to work on.
  private var todo: String?
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    printsJSON = arguments.has(.json)
    var words = arguments.operands
    let typed = words.first.flatMap(Verb.init(typed:))
    if let typed, typed.takesLabel || words.count == 1 {
      verb = typed
      words.removeFirst()
    } else if words.count == 1, words[0].namesRecord {
      verb = .start
      todo = words.removeLast()
    } else {
      verb = .start
      try Self.refuseSlip(in: words)
    }
    let text = words.joined(separator: " ")
    label = words.isEmpty ? .keep : text.trimmed.isEmpty ? .clear : .set(text)
  }

  func run() throws {
    switch verb {
    case .start: try start()
    case .label: try send(.labelPomodoro(newLabel()))
    case .pause: try send(.pausePomodoro)
    case .resume: try send(.resumePomodoro)
    case .skip: try send(.skipPomodoro)
    case .stop: try send(.stopPomodoro)
    case .status: try printStatus()
    }
  }

  private func start() throws {
    guard let todo else { return try send(.startPomodoro(label: label)) }
    do {
      try send(.startPomodoro(todo: todo))
    } catch var refusal as Refusal where refusal.code == .notFound && Int(todo) != nil {
      refusal.message += " \"ctl config set pomodoro.work \(todo)m\" sets the length of a round."
      throw refusal
    }
  }

  private func newLabel() throws -> String? {
    switch label {
    case .set(let text): text
    case .clear: nil
    case .keep: throw UsageError("Give the label, as in \"ctl pomodoro label Write the report\".")
    }
  }

  private func send(_ call: Call<PomodoroStatus>) throws {
    try Connection().sendAndReport([call.command], asJSON: printsJSON)
  }

  private func printStatus() throws {
    let connection = try Connection()
    guard !printsJSON else { return try connection.printValue(for: TypedQuery.pomodoro.request) }
    let sentence = try connection.ask(.pomodoro)?.sentence(connection.wording())
    try Terminal.say(sentence ?? "No pomodoro is going on. \"ctl pomodoro\" starts one.")
  }

  /// A length, or a slip for a command, would quietly start a round with that as its label.
  private static func refuseSlip(in words: [String]) throws {
    guard let advice = advice(on: words) else { return }
    let label = words.joined(separator: " ")
    throw UsageError("\(advice) To use \(label.quoted) as the label, put start before it.")
  }

  private static func advice(on words: [String]) -> String? {
    guard let word = words.first?.lowercased() else { return nil }
    if Verb(typed: word) != nil { return "\(word) takes no more words." }
    if word.utf8.first?.isDigit == true, (try? Length.goal(word)) != nil {
      return "\"ctl config set pomodoro.work \(word.shellWord)\" sets the length of a round."
    }
    guard words.count == 1 else { return nil }
    if let command = guesses[word] { return "For that, type \"\(command)\"." }
    return completions.hasNearMiss(of: word) ? completions.suggestion(for: word).trimmed : nil
  }
}
