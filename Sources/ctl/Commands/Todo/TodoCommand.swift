import Client
import Core

/// Changes to-dos, or hands over to ``TodoList``. The first operand says which.
struct TodoCommand: Subcommand {
  private enum Verb: String, CaseIterable {
    case add
    case done
    case reopen
    case edit
    case remove = "rm"
    case filter
    case list

    /// Also takes the words that other to-do programs use.
    init?(typed word: String) {
      switch word {
      case "do": self = .done
      case "remove", "del", "delete": self = .remove
      case "ls": self = .list
      default: self.init(rawValue: word)
      }
    }
  }

  static let name: String = "todo"
  static let aliases: [String] = ["todos"]
  static let operands: Operands = .many("[add|done|reopen|edit|rm|filter|list] [WORD …]")
  static let operandValues: Values = .tags(prefix: "+")
  static let options: [Option] = [TodoList.filterOption, TodoList.tagOption, .all, .limit, .json]
  static let summary: String = "Lists and changes to-dos."
  static let details: String = """
    Among the words, +name is a tag, due:WHEN a due date (due:none clears it) and pri:A a \
    priority; edit also takes -name to drop a tag. A list is narrowed by tags and words. It has \
    the open to-dos by due date, with ! for overdue, and the latest ten completed ones unless you \
    add --all.
    """
  static let examples: [String] = [
    "ctl todo add Buy salt +health due:friday",
    "ctl todo done 3",
    "ctl todo edit 3 due:tomorrow 17:00 -health",
    "ctl todo +health salt",
  ]

  static var completions: [String] { Verb.allCases.map(\.rawValue) }

  static var adviceOnOptions: [String: String] {
    let priority = "A priority is one of the words, as in pri:A."
    return [
      "due": "A due date is one of the words, as in due:friday.", "pri": priority,
      "priority": priority,
    ]
  }

  /// Only a list takes `-n`. Anywhere else a word with a dash is text, or a tag to drop.
  static func takesAsOperand(_ dashedWord: String, after operands: [String]) -> Bool {
    let verb = operands.first.flatMap(Verb.init(typed:)) ?? .list
    return verb != .list || option(spelled: dashedWord) == nil
  }

  private let verb: Verb
  /// The verb as it was typed, for messages.
  private let typedVerb: String
  /// What follows the verb.
  private let words: [String]
  private let printsJSON: Bool
  /// Only a list reads the other options.
  private let arguments: Arguments

  init(_ arguments: Arguments) throws {
    self.arguments = arguments
    printsJSON = arguments.has(.json)
    typedVerb = arguments.operands.first ?? Verb.list.rawValue
    let rest = Array(arguments.operands.dropFirst())
    if let verb = Verb(typed: typedVerb) {
      self.verb = verb
      words = rest
      return
    }
    // Any other words are a search, but "ctl todo dnoe 3" is far more likely a typing mistake.
    let isFollowedByNumbers = !rest.isEmpty && rest.allSatisfy { Int($0) != nil }
    guard !isFollowedByNumbers else {
      let suggestion = Self.completions.suggestion(for: typedVerb)
      throw UsageError(
        "todo has no command \(typedVerb.quoted).\(suggestion) To search, begin with \"list\".")
    }
    verb = .list
    words = arguments.operands
  }

  func run() throws {
    switch verb {
    case .add: try add()
    case .done: try sendForEachNumber { .updateTodo($0, completed: true) }
    case .reopen: try sendForEachNumber { .updateTodo($0, completed: false) }
    case .edit: try edit()
    case .remove: try sendForEachNumber { .removeTodo($0) }
    case .filter: try setFilter()
    case .list: try TodoList(words: words, arguments).run()
    }
  }

  /// `--tag` on a new to-do gives it that tag.
  private var tagWords: [String] {
    arguments.text(TodoList.tagOption).map { ["+" + $0] } ?? []
  }

  private func send(_ commands: [Command]) throws {
    try Connection().sendAndReport(commands, asJSON: printsJSON)
  }

  private func sendForEachNumber(_ call: (String) -> Call<Item>) throws {
    guard !words.isEmpty else {
      throw UsageError("Name a to-do by its number, as in \"ctl todo \(typedVerb) 3\".")
    }
    try send(words.map { call($0).command })
  }

  private func add() throws {
    let typed = try TodoWords(words + tagWords, dropsTags: false)
    try send([typed.commandToAdd()])
    if let remark = typed.remarkOnUnreadDueDate { Terminal.warn(remark) }
  }

  private func edit() throws {
    guard let number = words.first, words.count > 1 else {
      throw UsageError(
        "Name a to-do and what changes, as in \"ctl todo edit 3 Buy sea salt +shop\".")
    }
    let changes = try TodoWords(Array(words.dropFirst()), dropsTags: true)
    let connection = try Connection()
    let item = try connection.todo(number)
    try connection.sendAndReport([changes.commandToUpdate(item)], asJSON: printsJSON)
    if let remark = changes.remarkOnUnreadDueDate { Terminal.warn(remark) }
  }

  private func setFilter() throws {
    guard let filter = words.first else {
      throw UsageError("Name a filter: all, active or completed.")
    }
    // The word goes as it was typed, for the daemon to take or refuse.
    try send([Command("todo.filter", ["filter": filter.json])])
  }
}
