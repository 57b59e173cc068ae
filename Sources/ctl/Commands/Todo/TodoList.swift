import Client
import Core

/// `ctl todo list`.
struct TodoList {
  static let filterOption: Option = Option(
    "filter", "WHICH", choices: Filter.allCases.map(\.rawValue),
    help: "Overrides the stored filter.")
  static let tagOption: Option = Option(
    "tag", "NAME", values: .tags(), help: "Lists only those with this tag, or tags the new to-do.")

  /// Completed to-dos pile up, so a list has only the latest unless more are asked for.
  private static let shownCompleted: Int = 10

  private let connection: Connection
  private let words: SearchWords
  /// `nil` for the stored one.
  private let chosenFilter: Filter?
  private let tags: [String]
  private let limit: Int?
  private let completedLimit: Int?
  private let printsJSON: Bool

  init(words: [String], _ arguments: Arguments) throws {
    // A missing daemon is reported ahead of a bad option, and the exit status shows which.
    connection = try Connection()
    self.words = SearchWords(words, tagMarks: ["+"])
    let namedFilter: Filter? = arguments.choice(Self.filterOption)
    let impliedFilter: Filter? = arguments.has(.all) ? .all : nil
    chosenFilter = namedFilter ?? impliedFilter
    tags = self.words.tags + [arguments.text(Self.tagOption)].compactMap { $0 }
    limit = try arguments.count(.limit)
    let wantsAllCompleted = arguments.hasAny(of: .all, .limit) || namedFilter == .completed
    completedLimit = wantsAllCompleted ? nil : Self.shownCompleted
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    let counts = try connection.ask(.todoCounts)
    let filter = chosenFilter ?? counts.filter
    let query = TypedQuery.todos(
      filter: filter, tags: tags, search: words.text, limit: limit,
      completedLimit: completedLimit)
    guard !printsJSON else { return try connection.printValue(for: query.request) }

    let items = try connection.ask(query)
    guard !items.isEmpty else { return try Terminal.say(emptyNotice(filter: filter)) }

    var lines = Self.table(of: items, wording: .current()).lines
    let listedCompleted = items.count(where: \.completed)
    if listedCompleted == completedLimit, counts.completed > listedCompleted {
      lines.append("For older completed ones add --all.".styled(.dim))
    }
    try Terminal.print(lines)
  }

  private func emptyNotice(filter: Filter) throws -> String {
    if words.isEmpty, tags.isEmpty, filter == .all {
      return "No to-dos. \"ctl todo add TEXT\" adds one."
    }
    let remarks = try connection.remarks(onUnknownTags: tags)
    let which = filter == .all ? "to-dos" : "\(filter.rawValue) to-dos"
    let notice = "No \(which) match.\(remarks)"
    guard !words.text.isEmpty else { return notice }
    return "\(notice) To add those words as a to-do: ctl todo add \(words.text.shellWord)"
  }

  private static func table(of items: [Item], wording: Wording) -> Table {
    var table = Table([
      .right("#"), .left(""), .left("Due"), .left("Pri"), .text("To-do"), .left("Tags"),
    ])
    for item in items {
      var mark = ""
      var style = Style.plain
      var due = item.dueText(wording) ?? ""
      if item.completed {
        mark = "✓"
        style = .dim
      } else if item.isOverdue(wording) {
        mark = "!"
        style = .red
        due += " (overdue)"
      }
      let text = ([item.text] + item.annotations).joined(separator: " · ")
      let tags = item.tags.map { "+" + $0 }.joined(separator: " ")
      table.add([String(item.number), mark, due, item.priority ?? "", text, tags], style: style)
    }
    return table
  }
}
