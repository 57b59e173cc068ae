import Client
import Core

/// The to-dos that words and options narrow down to, as the daemon has read them.
struct TodoFilter {
  static let filterOption = Option(
    "filter", "WHICH", choices: Filter.allCases.map(\.rawValue),
    help: "Overrides the stored filter.")
  static let tagOption = Option(
    "tag", "NAME", values: .tags(), help: "Lists only those with this tag, or tags the to-do.")
  static let containsOption = Option(
    "contains", "TEXT", help: "Searches for these words, even if one is overdue or waiting.")
  static let options = [filterOption, tagOption, containsOption, .all]

  let conditions: TodoConditions
  /// `nil` for the stored one.
  let chosenFilter: Filter?
  /// These two are `nil` unless the user has asked for such to-dos.
  let waiting: Visibility?
  let blocked: Visibility?

  init(words: [String], _ arguments: Arguments, on connection: Connection) throws {
    let fields = TypedFields([
      "tag": arguments.text(Self.tagOption), "search": arguments.text(Self.containsOption),
    ])
    let typed = TypedWords(grammar: .filter, words: words, fields: fields)
    let query = try typed.parse(on: connection).query
    let wantsAll = arguments.has(.all)
    let impliedFilter = try Filter?(json: query["filter"]) ?? (wantsAll ? .all : nil)

    conditions = try TodoConditions(json: query)
    chosenFilter = arguments.choice(Self.filterOption) ?? impliedFilter
    waiting = try Visibility?(json: query["waiting"]) ?? (wantsAll ? .included : nil)
    blocked = try Visibility?(json: query["blocked"])
  }
}
