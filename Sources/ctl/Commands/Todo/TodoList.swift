import Client
import Core

/// `ctl todo list`.
struct TodoList {
  static let options: [Option] = [.limit, .template(with: ListedTodo.placeholderNames)]

  /// Completed to-dos pile up, so a list has only the latest unless more are asked for.
  private static let shownCompleted: Int = 10

  private let connection: Connection
  private let conditions: TodoConditions
  /// `nil` for the stored one.
  private let chosenFilter: Filter?
  private let waiting: Visibility
  private let blocked: Visibility?
  private let limit: Int?
  private let completedLimit: Int?
  private let printsJSON: Bool
  private let template: ListTemplate<ListedTodo>?

  init(words: [String], _ arguments: Arguments) throws {
    // A missing daemon is reported ahead of a bad option, and the exit status shows which.
    connection = try Connection()
    let filter = try TodoFilter(words: words, arguments, on: connection)
    conditions = filter.conditions
    chosenFilter = filter.chosenFilter
    waiting = filter.waiting ?? .hidden
    blocked = filter.blocked
    limit = try arguments.count(.limit)
    let wantsAllCompleted =
      arguments.has(.all) || limit != nil || arguments.has(.template) || chosenFilter == .completed
    completedLimit = wantsAllCompleted ? nil : Self.shownCompleted
    printsJSON = arguments.has(.json)
    template = try ListTemplate(arguments)
  }

  func run() throws {
    guard !printsJSON else { return try connection.printValue(for: query(chosenFilter).request) }

    let counts = try connection.ask(.todoCounts(conditions).askedHere())
    // People see what is left to do, unless they ask for more.
    let filter = chosenFilter ?? (counts.filter == .all ? .active : counts.filter)
    let items = try connection.ask(query(filter).listed)
    if let template { return try template.print(items, from: connection) }
    let footer = try footer(after: items.map(\.item), filter: filter, counts: counts)

    if items.isEmpty {
      try Terminal.say(
        ([emptyNotice(filter: filter, counts: counts)] + footer).joined(separator: " "))
    } else {
      try Terminal.print(TodoTable(todos: items, wording: connection.wording()).lines)
      guard !footer.isEmpty else { return }
      let text = footer.joined(separator: " ")
      try Terminal.print(text.wrapped(to: Terminal.width ?? .max).map { $0.styled(.dim) })
    }
  }

  private func query(_ filter: Filter?) -> TypedQuery<[Item]> {
    .todos(
      filter: filter, waiting: waiting, blocked: blocked, conditions, limit: limit,
      completedLimit: completedLimit
    ).askedHere()
  }

  /// Sentences on what matches too, but is left out.
  private func footer(
    after items: [Item], filter: Filter, counts: Client.TodoCounts
  ) throws -> [String] {
    var hidden: [String] = []
    if waiting == .hidden, blocked == nil, filter != .completed {
      if counts.waiting > 0 { hidden.append("\(counts.waiting) waiting") }
      if counts.blocked > 0 { hidden.append("\(counts.blocked) blocked") }
    }
    let listedCompleted = items.count(where: \.completed)
    // Whoever has chosen to see only open ones needs no word of the others.
    let hasChosenOpen = (chosenFilter ?? counts.filter) == .active
    let isCutByLimit = items.count == limit
    if !hasChosenOpen, !isCutByLimit, counts.completed > listedCompleted {
      let older = listedCompleted > 0 ? " older" : ""
      hidden.append("\(counts.completed - listedCompleted)\(older) completed")
    }
    let sentence = hidden.isEmpty ? nil : "Add --all for \(hidden.listed("and"))."
    let misspelt = try connection.remarks(onUnknownTags: conditions.excludedTags)
    return [misspelt.trimmed.nonEmpty, try overdueSentence(), sentence].compactMap { $0 }
  }

  /// A list of what is due from today on must not let the user think that nothing else is.
  private func overdueSentence() throws -> String? {
    let today = try connection.wording().today
    guard conditions.dueFrom == today, conditions.isOverdue == nil else { return nil }
    var earlier = conditions
    earlier.dueFrom = nil
    earlier.dueBy = today + -1
    let count = try connection.ask(.todoCounts(earlier).askedHere()).open
    return count == 0 ? nil : "\(count.counted("is", "are")) overdue from before today."
  }

  private func emptyNotice(filter: Filter, counts: Client.TodoCounts) throws -> String {
    let hiddenCount = counts.waiting + counts.blocked + counts.completed
    if conditions == .blank, waiting != .only, blocked == nil {
      let hasNone = counts.open + hiddenCount == 0
      if hasNone { return "No to-dos. \"ctl todo add TEXT\" adds one." }
      return filter == .completed ? "No to-do is completed." : "Nothing to do now."
    }

    let remarks = try connection.remarks(onUnknownTags: conditions.tags)
    let which =
      switch filter {
      case .active where waiting == .only: "waiting to-dos"
      case .active where blocked == .only: "blocked to-dos"
      case .active: "open to-dos"
      case .completed: "completed to-dos"
      default: "to-dos"
      }
    let notice = "No \(which) match.\(remarks)"
    guard let search = conditions.search, hiddenCount == 0 else { return notice }
    if search == Filter.completed.rawValue {
      return "\(notice) To list the completed ones: ctl todo --filter completed"
    }
    let looksLikeCommand = search.words.contains { $0.contains(":") || $0.namesRecord }
    if looksLikeCommand { return "\(notice) \"ctl todo --help\" has the commands and filters." }
    return "\(notice) To add those words as a to-do: ctl todo add \(search.shellWord)"
  }
}
