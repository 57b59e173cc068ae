import Client
import Core

extension Subcommand {
  private static let filter: Option = Option(
    "filter", "WHICH", "Overrides the stored filter.", choices: Filter.allCases.map(\.rawValue))
  private static let todoVerbs: [String] = [
    "add", "done", "reopen", "edit", "rm", "filter", "list",
  ]
  private static let shownCompleted: Int = 10

  static let todo: Subcommand = Subcommand(
    name: "todo", operands: "[add|done|reopen|edit|rm|filter|list] [WORD …]",
    summary: "Lists and changes to-dos.",
    details: """
      Among the words, +name is a tag, due:WHEN a due date (due:none clears it) and pri:A a priority; edit also takes \
      -name to drop a tag. A list is narrowed by tags and words. It has the open to-dos by due date, with ! for \
      overdue, and the latest ten completed ones unless you add --all.
      """,
    options: [filter, .tag, .all, .limit, .json], choices: { todoVerbs },
    examples: [
      "ctl todo add Buy salt +health due:friday", "ctl todo done 3",
      "ctl todo edit 3 due:'tomorrow 17:00' -health",
      "ctl todo +health salt",
    ]
  ) { invocation in
    let (verb, words) = (
      invocation.operands.first ?? "list", Array(invocation.operands.dropFirst())
    )
    func each(_ name: String, _ completed: JSON? = nil) throws -> [Command] {
      guard !words.isEmpty else {
        throw UsageError("Name a to-do by its number, as in \"ctl todo \(verb) 3\".")
      }
      return words.map { Command(name, ["id": $0.json, "completed": completed]) }
    }
    let commands: [Command]
    switch verb {
    case "add": commands = [try TodoWords(words, dropsTags: false).adding()]
    case "done", "do": commands = try each("todo.update", true)
    case "reopen": commands = try each("todo.update", false)
    case "rm", "remove", "del", "delete": commands = try each("todo.remove")
    case "filter":
      commands = [
        Command(
          "todo.filter",
          [
            "filter": try words.first?.json
              ?! UsageError("Name a filter: all, active or completed.")
          ])
      ]
    case _
    where !["edit", "list", "ls"].contains(verb) && !words.isEmpty
      && words.allSatisfy { Int($0) != nil }:
      throw UsageError(
        "todo has no command \(verb.quoted).\(todoVerbs.suggestion(for: verb)) To search, begin with \"list\"."
      )
    case "edit": return try editTodo(words, invocation)
    default:
      return try listTodos(["list", "ls"].contains(verb) ? words : invocation.operands, invocation)
    }
    try Connection().perform(commands, invocation)
  }

  private static func editTodo(_ words: [String], _ invocation: Invocation) throws {
    guard words.count > 1 else {
      throw UsageError(
        "Name a to-do and what changes, as in \"ctl todo edit 3 Buy sea salt +shop\".")
    }
    let (change, connection) = (
      try TodoWords(Array(words.dropFirst()), dropsTags: true), try Connection()
    )
    // An update that changes nothing is how a record is read by its number.
    let item = try Item(
      json: connection.request(Command("todo.update", ["id": words[0].json]).json)["result"])
    try connection.perform([change.updating(item)], invocation)
  }

  private static func listTodos(_ words: [String], _ invocation: Invocation) throws {
    let connection = try Connection()
    let counts = try connection.query("todo.counts")
    let filter = invocation[filter] ?? (invocation.has(.all) ? "all" : counts["filter"].string)
    let tags = words.compactMap { $0.after("+")?.nonEmpty }
    let search = words.filter { $0.after("+")?.nonEmpty == nil }.joined(separator: " ")
    let isWhole =
      invocation.has(.all) || invocation.has(.limit) || invocation[Self.filter] == "completed"
    let arguments: KeyValuePairs<String, JSON?> = [
      "filter": filter?.json, "tag": invocation[.tag]?.json, "tags": tags.json,
      "search": search.json,
      "limit": try invocation.count(.limit)?.json,
      "completedLimit": isWhole ? nil : shownCompleted.json,
    ]
    guard let items = try connection.rows("todos", arguments, invocation)?.map(Item.init(json:))
    else { return }
    guard !items.isEmpty else {
      return try Terminal.print(
        "No to-dos\(words.isEmpty && filter == "all" ? ". \"ctl todo add TEXT\" adds one" : " match (filter: \(filter ?? ""))")."
      )
    }
    let wording = Wording.current()
    var table = Table(["#", "", "Due", "Pri", "To-do", "Tags"], rightAligned: [0])
    for item in items {
      let isOverdue = item.isOverdue(wording)
      let due = (item.dueText(wording) ?? "") + (isOverdue ? " (overdue)" : "")
      let text = ([item.text] + item.annotations).joined(separator: " · ")
      table.add(
        [
          String(item.number), item.completed ? "✓" : isOverdue ? "!" : "", due,
          item.priority ?? "", text,
          item.tags.map { "+" + $0 }.joined(separator: " "),
        ],
        style: item.completed ? .dim : isOverdue ? .red : nil)
    }
    let isCut =
      !isWhole && items.count(where: \.completed) == shownCompleted
      && counts["completed"].int ?? 0 > shownCompleted
    try Terminal.print(
      table.lines + (isCut ? ["For older completed ones add --all.".styled(.dim)] : []))
  }
}

/// What was typed after `add` or `edit`.
private struct TodoWords {
  private var text: [String] = []
  private var added: [String] = []
  private var dropped: [String] = []
  private var due: JSON?
  private var priority: JSON?

  init(_ arguments: [String], dropsTags: Bool) throws {
    // A whole to-do in quotes is split like any other, but a due date in quotes keeps its spaces.
    let words = arguments.flatMap {
      $0.hasPrefix("due:")
        ? [$0] : $0.split(separator: " ", omittingEmptySubsequences: false).map(String.init)
    }
    for word in words {
      // A number after + is a sum or a telephone number.
      if let name = word.after("+")?.nonEmpty, !name.utf8.allSatisfy(\.isDigit) {
        added.append(name)
      } else if dropsTags, arguments.contains(word), let name = word.after("-")?.nonEmpty {
        dropped.append(name)
      } else if let when = word.after("due:") {
        due =
          when.isEmpty || when == "none"
          ? .null : try Refusal.naming("due") { try TimeReader.future.read(when).json }
      } else if let letter = word.after("pri:") {
        priority = letter.isEmpty || letter == "none" ? .null : letter.json
      } else {
        text.append(word)
      }
    }
  }

  func adding() throws -> Command {
    guard !text.isEmpty else {
      throw UsageError("Say what is to be done, as in \"ctl todo add Buy salt\".")
    }
    return Command(
      "todo.add",
      [
        "text": text.joined(separator: " ").json, "tags": added.json, "due": due,
        "priority": priority,
      ])
  }

  func updating(_ item: Item) throws -> Command {
    if let stray = dropped.first(where: { !item.tags.contains($0) }) {
      throw Refusal(
        .notFound,
        "To-do #\(item.number) has no tag \(stray.quoted). To keep a word that begins with -, put the whole text in quotes."
      )
    }
    let tags =
      added.isEmpty && dropped.isEmpty ? nil : item.tags.filter { !dropped.contains($0) } + added
    return Command(
      "todo.update",
      [
        "id": item.id.json, "text": text.joined(separator: " ").nonEmpty?.json, "tags": tags?.json,
        "due": due,
        "priority": priority,
      ])
  }
}
