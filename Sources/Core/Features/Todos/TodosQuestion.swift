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
      + [Parameter.limit, completedLimit] + Viewpoint.parameters
  ) { arguments in
    try TodosQuestion(
      filter: arguments[.filter], waiting: arguments[waiting] ?? .hidden,
      selection: TodoSelection(arguments), limit: arguments[.limit] ?? .max,
      completedLimit: arguments[completedLimit] ?? .max, viewpoint: Viewpoint(arguments))
  }

  let filter: Filter?
  let waiting: Waiting
  let selection: TodoSelection
  let limit: Int
  let completedLimit: Int
  let viewpoint: Viewpoint

  func isQuick(in state: State) -> Bool {
    // A short list that picks nothing out is full after the first few to-dos, however many follow.
    let takesTheFirst = !selection.isNarrowed && waiting != .only
    if takesTheFirst, limit <= State.fewRecords { return true }

    let listsOnlyOpen = (filter ?? state.filter) == .active
    let candidates = listsOnlyOpen ? state.todos.count(in: Item.openByUrgency) : state.todos.count
    return candidates <= State.fewRecords
  }

  func answer(from state: State, at stamp: Stamp) -> [Item] {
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
    return items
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
    parameters: TodoSelection.parameters + Viewpoint.parameters
  ) { arguments in
    try TodoCountsQuestion(selection: TodoSelection(arguments), viewpoint: Viewpoint(arguments))
  }

  let selection: TodoSelection
  let viewpoint: Viewpoint

  func isQuick(in state: State) -> Bool { !selection.isNarrowed }

  func answer(from state: State, at stamp: Stamp) -> TodoCounts {
    let wording = Wording(now: stamp.now, zone: stamp.zone)
    guard selection.isNarrowed else { return state.todoCounts(on: stamp.today) }
    let unfinished = Array(selection.open(in: state, wording))
    let waiting = unfinished.count { $0.isWaiting(on: stamp.today) }
    return TodoCounts(
      open: unfinished.count - waiting, waiting: waiting,
      completed: selection.completed(in: state, wording).count { _ in true }, filter: state.filter)
  }
}

/// How many to-dos there are, whatever the filter.
public struct TodoCounts: Sendable, Equatable {
  /// How many are still to be done, and not hidden.
  public private(set) var open: Int
  /// How many are hidden until a later day.
  public private(set) var waiting: Int
  /// How many are done.
  public private(set) var completed: Int
  /// The stored filter, which a list follows unless it is given another.
  public private(set) var filter: Filter
}

extension TodoCounts: Fielded {
  package static let blank = TodoCounts(open: 0, waiting: 0, completed: 0, filter: .all)
  package static let fields: [Field<TodoCounts>] = [
    Field("open", \.open), Field("waiting", \.waiting), Field("completed", \.completed),
    Field("filter", \.filter),
  ]
}

extension State {
  /// A bar asks for this after every change, so it reads the indexes and not each to-do.
  func todoCounts(on today: Day) -> TodoCounts {
    let laterDays = (today.number + 1)...Int.max
    let waiting = todos.ordered(by: Item.openByWait, in: laterDays).count { _ in true }
    return TodoCounts(
      open: todos.count(in: Item.openByUrgency) - waiting, waiting: waiting,
      completed: todos.count(in: Item.completedByTime), filter: filter)
  }
}
