import Client
import Core

struct SendCommand: Subcommand {
  /// The three ways to say what is to be sent.
  private enum Source {
    case action(String, pairs: [String])
    case json(String)
    case standardInput
  }

  private static let jsonOption: Option = Option("json", help: "Prints the reply line.")

  static let name: String = "send"
  static let operands: Operands = .many("ACTION [KEY=VALUE …]")
  static let options: [Option] = [jsonOption]
  static let summary: String =
    "Sends any action, with its arguments by name. It is made for scripts."
  static let details: String = """
    Times are read in your zone, as the other commands read them: 20:00, "last night 8pm", \
    "2026-03-01 20:00", "90m ago", -2h, and for due dates friday or 3d. Lists are comma-separated. Any action also takes \
    once, ifRev, ifPath, ref, and undoable=false, with which it is no undo step. In place of ACTION, give a request as JSON, or - for lines of \
    JSON on standard input.
    """
  static let examples: [String] = [
    "ctl send start goal=16h",
    "ctl send start at=20:00",
    "ctl send finish note='felt fine'",
    "ctl send start timer=tea goal=4m",
    "ctl send history.update id=last end='yesterday 12:30'",
    "ctl send start --help",
  ]

  static var completions: [String] { Vocabulary.vigil.actions.flatMap(\.names) }

  static var helpSections: [Help.Section] {
    let actions = Vocabulary.vigil.actions.map { action in
      Term(usage: action.name, explanation: action.explanation)
    }
    return [Help.Section("Actions", terms: actions)]
  }

  static func helpPage(about operand: String) -> String? {
    Vocabulary.vigil.action(named: operand).map { Help.page(for: $0) }
  }

  private let source: Source
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    printsJSON = arguments.has(Self.jsonOption)
    guard let first = arguments.operands.first else {
      throw UsageError("Name an action, as in \"ctl send start\".")
    }
    let pairs = Array(arguments.operands.dropFirst())
    let isJSON = first == "-" || first.trimmed.hasPrefix("{")
    guard isJSON else {
      source = .action(first, pairs: pairs)
      return
    }
    guard pairs.isEmpty else { throw UsageError("A request in JSON takes no further arguments.") }
    source = first == "-" ? .standardInput : .json(first)
  }

  func run() throws {
    switch source {
    case .standardInput:
      try Pipeline(printsJSON: printsJSON).run()
    case .json(let text):
      let request = try printingRefusal(ref: nil) { try JSON(parsing: text) }
      try printingRefusal(ref: request.object?["ref"]) { try send(request) }
    case .action(let action, let pairs):
      let ref = pairs.compactMap { $0.after("ref=") }.last
      let words = TypedWords(grammar: .action, words: [action], fields: try Self.fields(in: pairs))
      try printingRefusal(ref: ref?.json) { try words.sendAndReport(asJSON: printsJSON) }
    }
  }

  private static func fields(in pairs: [String]) throws -> TypedFields {
    var fields = TypedFields()
    for pair in pairs {
      guard let (key, text) = pair.halves(at: "="), !key.isEmpty else {
        throw UsageError("\(pair.quoted) is not KEY=VALUE. Put a value with spaces in quotes.")
      }
      guard key != "action", fields[key] == nil else {
        throw UsageError("\(key.quoted) is given twice.")
      }
      fields.values.append((key, text))
    }
    return fields
  }

  private func send(_ request: JSON) throws {
    try Connection().sendAndReport(request, asJSON: printsJSON)
  }

  /// With `--json`, a script gets a reply line for any refusal, also for one that `ctl` made.
  private func printingRefusal<Value>(ref: JSON?, _ body: () throws -> Value) throws -> Value {
    do {
      return try body()
    } catch let refusal as Refusal where printsJSON {
      try Terminal.print(refusal.reply.with("ref", ref))
      throw refusal
    }
  }
}
