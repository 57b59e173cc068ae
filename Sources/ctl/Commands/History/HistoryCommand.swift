import Client
import Core

/// Changes the history, or hands over to ``HistoryList``. The first operand says which.
struct HistoryCommand: Subcommand {
  private enum Verb: String, CaseIterable, RecordVerb {
    case add
    case edit
    case remove = "rm"
    case show
    case list
  }

  private static let startOption: Option = Option(
    "start", "TIME", phrase: .time, help: "When it started.")
  private static let endOption: Option = Option(
    "end", "TIME", phrase: .time, help: "When it ended.")
  private static let goalOption: Option = Option("goal", "GOAL", help: "Its goal, or none.")
  private static let recordOptions: [Option] = [startOption, endOption, goalOption, .note]
  private static let listOptions: [Option] =
    ChosenDays.options + [.limit, .all, .template(with: Fast.placeholderNames)]

  static let name: String = "history"
  static let operands: Operands = .many("[RANGE | add START END | edit N | rm N | show N]")
  static let options: [Option] = listOptions + recordOptions + [.timer, .json]
  static let summary: String = "Lists past fasts, and adds, corrects or removes one."
  static let details: String = """
    A fast belongs to the day on which it ended, and its times are those of the place where it \
    was, with their UTC offset if that is not yours. The table has the latest \
    \(HistoryList.screenful) unless told otherwise, with the journal entries written during them. \
    N is a fast's number, or last for the one that ended last. Right after you have added an older \
    one, edit and rm ask which of the two you mean.
    In edit, a clock time is the one nearest to the time that it replaces. In add, a clock time \
    as the end is the first after the start, and two clock times mean the latest such fast that \
    is over. +16h as an end counts from the start.
    """
  static let examples: [String] = [
    "ctl history last week",
    "ctl history add 20:00 12:00",
    "ctl history add 'Jan 5 20:00' +36h --goal 36h",
    "ctl history edit last --end 12:45 --note 'felt fine'",
    "ctl history --from 2026-03-01 --to 2026-03-31 --json",
  ]

  static var completions: [String] { Verb.allCases.map(\.rawValue) }
  static var operandValues: Values { .words(["last"]) }

  private let verb: Verb
  /// What follows the verb.
  private let words: [String]
  private let arguments: Arguments
  private var printsJSON: Bool { arguments.has(.json) }

  init(_ arguments: Arguments) throws {
    self.arguments = arguments
    let operands = arguments.operands
    if let first = operands.first, let verb = Verb(typed: first) {
      self.verb = verb
      words = Array(operands.dropFirst())
    } else {
      verb = try Self.impliedVerb(of: operands)
      words = operands
    }

    if verb != .list { try arguments.refuse(Self.listOptions, because: "it is for a list") }
    if verb != .add, verb != .edit {
      try arguments.refuse(Self.recordOptions, because: "it is for add and edit")
    }
  }

  func run() throws {
    switch verb {
    case .add: try add()
    case .edit: try edit()
    case .remove: try remove()
    case .show: try HistoryRecordView.print(id: onlyRecord(), asJSON: printsJSON)
    case .list: try HistoryList(words: words, arguments).run()
    }
  }

  /// A number by itself shows that record, unless it can be a year.
  private static func impliedVerb(of operands: [String]) throws -> Verb {
    guard let first = operands.first, !TimeReader.past.namesDays(operands) else { return .list }
    if operands.count == 1, first.namesRecord { return .show }
    if let verb = completions.closest(to: first), verb != first {
      throw UsageError("history has no command \(first.quoted). The nearest is \"\(verb)\".")
    }
    return .list
  }

  private func add() throws {
    try TypedWords(.history, arguments, words: words, options: Self.recordOptions + [.timer])
      .sendAndReport(asJSON: printsJSON)
  }

  private func edit() throws {
    guard words.count == 1, Self.recordOptions.contains(where: arguments.has) else {
      throw UsageError(
        """
        Name a fast and what changes, with --start, --end, --goal or --note, \
        as in "ctl history edit last --end 12:45".
        """)
    }
    var correction = TypedWords(
      .history, arguments, words: [], options: Self.recordOptions + [.timer])
    correction.ids = words
    try correction.sendAndReport(asJSON: printsJSON)
  }

  private func remove() throws {
    guard !words.isEmpty else { throw missingRecord }
    let connection = try Connection()
    let commands = try words.map { word in
      var removal = TypedWords(.history, arguments, words: ["rm"], options: [.timer])
      removal.ids = [word]
      let id = try String(json: removal.parse(on: connection).action["id"])
      return Call.removeFast(id).command
    }
    try connection.sendAndReport(commands, asJSON: printsJSON)
  }

  private func onlyRecord() throws -> String {
    guard words.count == 1 else { throw missingRecord }
    guard words[0] == "last" else { return words[0] }
    let timer = arguments.text(.timer) ?? GoalTimer.fast
    return try Connection().record(Fast.self, words[0], of: timer).id
  }

  private var missingRecord: UsageError {
    UsageError("Name a fast by its number or as last, as in \"ctl history \(verb.rawValue) 3\".")
  }
}
