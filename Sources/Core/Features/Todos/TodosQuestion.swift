/// The `todos` query.
struct TodosQuestion: StateQuestion {
  private static let completedLimit: Parameter<Int> = .count(
    "completedLimit", help: "At most this many completed ones.")
  private static let dueBy: Parameter<Day> = Parameter(
    "dueBy", .day, help: "Only those that are due on this day or before.")

  static let query: Query = Query(
    "todos",
    summary: """
      Open to-dos by due date, then completed ones, latest first. It follows the stored filter \
      unless given one.
      """,
    parameters: [
      Parameter.filter, Search.tag, Search.tags, Search.words, dueBy, Parameter.limit,
      completedLimit,
    ]
  ) { arguments in
    let question = try TodosQuestion(
      filter: arguments[.filter], search: Search(arguments), lastDueDay: arguments[dueBy],
      limit: arguments[.limit] ?? .max,
      completedLimit: arguments[completedLimit] ?? .max)
    return .state(question)
  }

  let filter: Filter?
  let search: Search
  let lastDueDay: Day?
  let limit: Int
  let completedLimit: Int

  func answer(from state: State, at stamp: Stamp) -> JSON {
    let filter = filter ?? state.filter
    var items: [Item] = []
    if filter != .completed {
      let open = state.todos.ordered(by: Item.openByUrgency)
      // They are in the order of their due days, so the first that is due later ends the search.
      items += open.lazy.prefix(while: isDueInTime).filter(search.matches).prefix(limit)
    }
    if filter != .active {
      let completed = state.todos.ordered(by: Item.completedByTime, reversed: true)
      let room = min(limit - items.count, completedLimit)
      items += completed.lazy.filter(isDueInTime).filter(search.matches).prefix(room)
    }
    return items.json
  }

  private func isDueInTime(_ item: Item) -> Bool {
    guard let lastDueDay else { return true }
    guard let due = item.due else { return false }
    return due <= lastDueDay
  }
}

/// The `todo.counts` query.
struct TodoCountsQuestion: StateQuestion {
  static let query: Query = Query(
    "todo.counts", summary: "How many to-dos are `open` and `completed`, and the stored `filter`."
  ) { _ in
    .state(TodoCountsQuestion())
  }

  func answer(from state: State, at stamp: Stamp) -> JSON {
    [
      "open": state.todos.count(in: Item.openByUrgency).json,
      "completed": state.todos.count(in: Item.completedByTime).json,
      "filter": state.filter.json,
    ]
  }
}
