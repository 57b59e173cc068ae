import Client
import Core

/// Changes to-dos, or hands over to the type that lists, shows or edits them.
struct TodoCommand: Subcommand {
  private static let draftOption: Option = Option(
    "draft", "FILE", values: .files, help: "Has edit go on with what was typed before.")

  static let name: String = "todo"
  static let aliases: [String] = ["todos"]
  static let operands: Operands = .many(
    "[add|done|reopen|start|stop|edit|annotate|show|rm|filter|list] [WORD …]")
  static let operandValues: Values = .tags(prefix: "+")
  static let options: [Option] =
    TodoFilter.options + TodoList.options + [TodoMatches.yesOption, draftOption, .json]
  static let summary: String = "Lists and changes to-dos."
  static let details: String = """
    Among the words of add and edit, +name is a tag, due:WHEN a due date, pri:A a priority, \
    repeat:weekly a rule, and wait:DAY hides the to-do until then. after:3 hides it until to-do 3 \
    is done. With repeatFrom:done the next one counts from completion. The value none clears each, \
    and edit takes -name to drop a tag. With no words, edit opens $EDITOR. start and stop \
    track the time that is spent on one, and take an earlier time.
    To-dos are named as 3, 4-6, 4,5 or last, after the verb or before it. A filter before the verb \
    names all the open ones that match, also those that are waiting or blocked, and changes them \
    as one step. For more than one it asks, or needs --yes.
    A list has the open to-dos by due date and priority, with ! for overdue. It is narrowed by \
    due:today, due:week, done:week, overdue, waiting, blocked, repeating, pri:A, +name, -name and words, which all \
    combine. With --json it also has the latest ten completed ones.
    """
  static let examples: [String] = [
    "ctl todo add Buy salt +health due:friday",
    "ctl todo add Bins due:thursday repeat:weekly",
    "ctl todo done 4-6",
    "ctl todo edit 3 due:tomorrow 17:00 -health",
    "ctl todo 3 annotate The coarse kind",
    "ctl todo due:week -work",
    "ctl todo +billing edit due:friday --yes",
    "ctl todo --template '{number} {text} {tags}'",
  ]

  static var completions: [String] {
    TodoIntent.Verb.allCases.map(\.rawValue) + FilterKeyword.allCases.map(\.rawValue)
  }

  static var adviceOnOptions: [String: String] {
    let priority = "A priority is one of the words, as in pri:A."
    return [
      "due": "A due date is one of the words, as in due:friday.",
      "pri": priority,
      "priority": priority,
      "repeat": "A rule is one of the words, as in repeat:weekly.",
      "wait": "The day is one of the words, as in wait:monday.",
      "overdue": "It is one of the words: ctl todo overdue",
      "waiting": "It is one of the words: ctl todo waiting",
    ]
  }

  /// Only a list takes `-n`, and only a filter's verb `-y`. Any other word with a dash is text, or a
  /// tag to drop or leave out.
  static func takesAsOperand(_ dashedWord: String, after operands: [String]) -> Bool {
    let intent = try? TodoIntent(operands)
    if let intent, !intent.filter.isEmpty { return dashedWord != "-y" }
    let verb = intent?.verb ?? .list
    return verb != .list || !["-n", "-limit"].contains("-" + OptionWord(dashedWord).name)
  }

  private let intent: TodoIntent
  private let printsJSON: Bool
  private let arguments: Arguments

  init(_ arguments: Arguments) throws {
    self.arguments = arguments
    printsJSON = arguments.has(.json)
    intent = try TodoIntent(arguments.operands)
    if intent.verb != .list {
      try arguments.refuse(TodoList.options, because: "it is for a list")
    }
    if !intent.filter.isEmpty {
      try arguments.refuse([TodoFilter.tagOption], because: "beside a filter, write +name")
    } else if intent.verb != .list {
      let takesTag = intent.verb == .add || intent.verb == .edit
      let unused = TodoFilter.options.filter { !takesTag || $0.name != TodoFilter.tagOption.name }
      try arguments.refuse(unused, because: "it is for a list")
    }
    if intent.verb != .edit || !intent.words.isEmpty {
      try arguments.refuse([Self.draftOption], because: "it is for edit with only a number")
    }
  }

  func run() throws {
    switch intent.verb {
    case .add: try add()
    case .done: try sendForEach(to: "Complete") { .updateTodo($0, completed: true) }
    case .reopen: try reopen()
    case .start: try start()
    case .stop: try stop()
    case .edit:
      try intent.words.isEmpty && !arguments.has(TodoFilter.tagOption) ? openEditor() : edit()
    case .annotate: try annotate()
    case .show: try TodoView.print(references(), isSingle: isSingle, asJSON: printsJSON)
    case .remove: try sendForEach(to: "Remove") { .removeTodo($0) }
    case .filter: try setFilter()
    case .list: try TodoList(words: intent.words, arguments).run()
    }
  }

  /// Whether one to-do was named, and not a list or a filter that may happen to have only one.
  private var isSingle: Bool {
    get throws { try TodoNumbers(intent.numbers).isSingle }
  }

  /// What the daemon knows the to-dos by that are meant.
  ///
  /// With a `verb`, the user is asked about several that a filter has picked.
  private func references(confirming verb: String? = nil) throws -> [String] {
    guard intent.filter.isEmpty else {
      let among: Filter = intent.verb == .reopen ? .completed : .active
      let matches = try TodoMatches(of: intent.filter, among: among, arguments)
      if let verb, !arguments.has(TodoMatches.yesOption) { try matches.confirm(to: verb) }
      return matches.ids
    }
    let numbers = try TodoNumbers(intent.numbers)
    guard !numbers.isEmpty else {
      throw UsageError("Name a to-do by its number, as in \"ctl todo \(intent.typedVerb) 3\".")
    }
    return try numbers.references(asking: Connection())
  }

  private func sendForEach(to verb: String, _ call: (String) -> Call<Item>) throws {
    let commands = try references(confirming: verb).map { call($0).command }
    let connection = try Connection()
    try connection.sendAndReport(commands, asJSON: printsJSON) { result in
      // A batch's reply lacks the to-do that each completion added.
      ["next": try connection.successor(of: Item(json: result)).json]
    }
  }

  private func reopen() throws {
    var last = "last"
    if intent.numbers == [last] {
      last = try Connection().record(Item.self, last, of: Filter.completed.rawValue).id
    }
    try sendForEach(to: "Reopen") { .updateTodo($0 == "last" ? last : $0, completed: false) }
  }

  private func onlyReference() throws -> String {
    let references = try references()
    guard references.count == 1 else {
      throw UsageError(
        "\(intent.typedVerb) takes one to-do at a time, and not \(references.count).")
    }
    return references[0]
  }

  /// For these two, any words after the verb are an earlier time.
  private func start() throws {
    let id = try Connection().record(Item.self, onlyReference()).id
    try track([TrackVerb.start.rawValue, id])
  }

  private func stop() throws {
    let details = try Connection().ask(.todo(onlyReference()))
    guard details.run != nil else {
      throw Refusal(.notRunning, "The stopwatch is not on to-do #\(details.item.number).")
    }
    try track([TrackVerb.stop.rawValue])
  }

  private func track(_ words: [String]) throws {
    let fields = TypedFields(["at": intent.words.joined(separator: " ").nonEmpty])
    try TypedWords(grammar: .track, words: words, fields: fields).sendAndReport(asJSON: printsJSON)
    if !printsJSON { try Connection().warnOfOpenSleep() }
  }

  private func add() throws {
    try TypedWords(.todo, arguments, words: intent.words, options: [TodoFilter.tagOption])
      .sendAndReport(asJSON: printsJSON)
  }

  private func edit() throws {
    var words = TypedWords(.todo, arguments, words: intent.words, options: [TodoFilter.tagOption])
    words.ids = try references(confirming: "Change")
    try words.sendAndReport(asJSON: printsJSON)
  }

  private func openEditor() throws {
    let references = try references()
    guard references.count == 1 else { throw UsageError("The editor opens one to-do at a time.") }
    let details = try Connection().ask(.todo(references[0]))
    let editor = TodoEditor(details: details, printsJSON: printsJSON)
    try editor.run(resuming: arguments.text(Self.draftOption))
  }

  private func annotate() throws {
    guard let note = intent.words.joined(separator: " ").nonEmpty else {
      throw UsageError("Name a to-do and the note, as in \"ctl todo annotate 3 The coarse kind\".")
    }
    try sendForEach(to: "Annotate") { .annotateTodo($0, note: note) }
  }

  private func setFilter() throws {
    guard let filter = intent.words.first else {
      throw UsageError("Name a filter: all, active or completed.")
    }
    // The word goes as it was typed, for the daemon to take or refuse.
    let command = Command("todo.filter", ["filter": filter.json])
    try Connection().sendAndReport([command], asJSON: printsJSON)
  }
}
