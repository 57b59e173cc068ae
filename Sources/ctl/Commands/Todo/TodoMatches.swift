import Client
import Core

/// The to-dos that a filter picks for a command, as in `ctl todo +billing done`.
struct TodoMatches {
  static let yesOption = Option(
    "yes", letter: "y", help: "Changes all that a filter matches, without asking.")

  private static let mostShown = 20

  private let connection: Connection
  private let todos: [ListedTodo]

  /// Those that are waiting or blocked match too, since they would otherwise turn up unchanged.
  init(of words: [String], among usual: Filter, _ arguments: Arguments) throws {
    connection = try Connection()
    let filter = try TodoFilter(words: words, arguments, on: connection)
    let among = filter.chosenFilter ?? usual
    let query = TypedQuery.todos(
      filter: among, waiting: filter.waiting ?? .included, blocked: filter.blocked,
      filter.conditions)
    todos = try connection.ask(query.askedHere().listed)

    // A mistyped tag to leave out would leave nothing out.
    let unknown = try connection.remarks(onUnknownTags: filter.conditions.excludedTags)
    guard unknown.isEmpty else { throw Refusal(.notFound, "Nothing was changed.\(unknown)") }
    guard !todos.isEmpty else {
      let noun = among == .active ? "open to-do" : "to-do"
      let remarks = try connection.remarks(onUnknownTags: filter.conditions.tags)
      throw Refusal(
        .notFound, "No \(noun) matches \(words.joined(separator: " ").quoted).\(remarks)")
    }
  }

  var ids: [String] { todos.map(\.item.id) }

  /// Shows several to-dos and asks whether they are meant. `verb` is as in "Complete".
  func confirm(to verb: String) throws {
    guard todos.count > 1 else { return }
    guard Confirmation.canAsk else {
      let numbers = todos.map(\.item.number).listedAsNumbers
      throw UsageError("\(todos.count) to-dos match: \(numbers). Add --yes to change them all.")
    }
    let shown = Array(todos.prefix(Self.mostShown))
    var lines = TodoTable(todos: shown, wording: try connection.wording()).lines
    if todos.count > shown.count { lines.append("and \(todos.count - shown.count) more") }
    lines.append("\(verb) these \(todos.count) to-dos?")
    guard try Confirmation.ask(lines.joined(separator: "\n")) else {
      throw Refusal.invalid("Nothing was changed.")
    }
  }
}
