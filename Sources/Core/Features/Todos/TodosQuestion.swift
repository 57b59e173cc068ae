/// The `todos` query.
struct TodosQuestion: StateQuestion {
  private static let completedLimit: Parameter<Int> = .count(
    "completedLimit", help: "At most this many completed ones.")
  private static let waiting: Parameter<Waiting> = Parameter(
    "waiting", .choice(Waiting.allCases.map(\.rawValue)),
    help: "Whether to list those that wait for a later day; hidden unless given.")

  static let query: Query = Query(
    "todos",
    summary: """
      Open to-dos by due date and priority, then completed ones, latest first. It follows the \
      stored filter unless given one.
      """,
    parameters: [Parameter.filter, waiting] + TodoSelection.parameters
      + [Parameter.limit, completedLimit]
  ) { arguments in
    let question = try TodosQuestion(
      filter: arguments[.filter], waiting: arguments[waiting] ?? .hidden,
      selection: TodoSelection(arguments), limit: arguments[.limit] ?? .max,
      completedLimit: arguments[completedLimit] ?? .max)
    return .state(question)
  }

  let filter: Filter?
  let waiting: Waiting
  let selection: TodoSelection
  let limit: Int
  let completedLimit: Int

  func isQuick(in state: State) -> Bool {
    // A short list that picks nothing out is full after the first few to-dos, however many follow.
    let takesTheFirst = !selection.isNarrowed && waiting != .only
    if takesTheFirst, limit <= State.fewRecords { return true }

    let listsOnlyOpen = (filter ?? state.filter) == .active
    let candidates = listsOnlyOpen ? state.todos.count(in: Item.openByUrgency) : state.todos.count
    return candidates <= State.fewRecords
  }

  func answer(from state: State, at stamp: Stamp) -> JSON {
    let filter = filter ?? state.filter
    let wording = Wording(now: stamp.now, zone: stamp.zone)
    let today = wording.today
    var items: [Item] = []
    if filter != .completed {
      let open = selection.open(in: state, wording)
      items += open.lazy.filter { isListed($0, on: today) }.prefix(limit)
    }
    if filter != .active, waiting != .only {
      let room = min(limit - items.count, completedLimit)
      items += selection.completed(in: state, wording).prefix(room)
    }
    return items.json
  }

  private func isListed(_ item: Item, on today: Day) -> Bool {
    switch waiting {
    case .hidden: !item.isWaiting(on: today)
    case .included: true
    case .only: item.isWaiting(on: today)
    }
  }
}

/// The `todo.counts` query.
struct TodoCountsQuestion: StateQuestion {
  static let query: Query = Query(
    "todo.counts",
    summary: """
      How many to-dos are `open`, `waiting` and `completed`, and the stored `filter`. One that is \
      waiting does not count as open.
      """,
    parameters: TodoSelection.parameters
  ) { arguments in
    .state(TodoCountsQuestion(selection: try TodoSelection(arguments)))
  }

  private struct Counts {
    var unfinished: Int = 0
    var waiting: Int = 0
    var completed: Int = 0
  }

  let selection: TodoSelection

  func isQuick(in state: State) -> Bool { !selection.isNarrowed }

  func answer(from state: State, at stamp: Stamp) -> JSON {
    let wording = Wording(now: stamp.now, zone: stamp.zone)
    let counts =
      selection.isNarrowed ? countSelected(in: state, wording) : countAll(in: state, wording)
    return [
      "open": (counts.unfinished - counts.waiting).json,
      "waiting": counts.waiting.json,
      "completed": counts.completed.json,
      "filter": state.filter.json,
    ]
  }

  /// A bar asks for this after every change, so it reads the indexes and not each to-do.
  private func countAll(in state: State, _ wording: Wording) -> Counts {
    let laterDays = (wording.today.number + 1)...Int.max
    return Counts(
      unfinished: state.todos.count(in: Item.openByUrgency),
      waiting: state.todos.ordered(by: Item.openByWait, in: laterDays).count { _ in true },
      completed: state.todos.count(in: Item.completedByTime))
  }

  private func countSelected(in state: State, _ wording: Wording) -> Counts {
    let today = wording.today
    let unfinished = Array(selection.open(in: state, wording))
    return Counts(
      unfinished: unfinished.count,
      waiting: unfinished.count { $0.isWaiting(on: today) },
      completed: selection.completed(in: state, wording).count { _ in true })
  }
}
