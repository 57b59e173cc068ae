/// The `todos` query.
struct TodosQuestion: StateQuestion {
  private static let completedLimit: Parameter<Int> = .count(
    "completedLimit", help: "At most this many completed ones.")
  private static let waiting: Parameter<Visibility> = Parameter(
    "waiting", .choice(Visibility.allCases.map(\.rawValue)),
    help: "Whether to list those that wait for a later day; hidden unless given.")
  private static let blocked = Parameter<Visibility>(
    "blocked", .choice(Visibility.allCases.map(\.rawValue)),
    help: "Whether to list those that come after an open one; hidden while those that wait are.")

  static let query: Query = Query(
    "todos",
    summary: """
      Open to-dos by due date and priority, then completed ones, latest first. It follows the \
      stored filter unless given one.
      """,
    parameters: [Parameter.filter, waiting, blocked] + TodoSelection.parameters
      + [Parameter.limit, completedLimit] + Viewpoint.parameters
  ) { arguments in
    let waiting = try arguments[waiting] ?? .hidden
    return try TodosQuestion(
      filter: arguments[.filter], waiting: waiting,
      blocked: arguments[blocked] ?? (waiting == .hidden ? .hidden : .included),
      selection: TodoSelection(arguments), limit: arguments[.limit] ?? .max,
      completedLimit: arguments[completedLimit] ?? .max, viewpoint: Viewpoint(arguments))
  }

  let filter: Filter?
  let waiting: Visibility
  let blocked: Visibility
  let selection: TodoSelection
  let limit: Int
  let completedLimit: Int
  let viewpoint: Viewpoint

  private var listsOnlyHidden: Bool { waiting == .only || blocked == .only }

  func isQuick(in state: State) -> Bool {
    guard state.hasFewBlockers else { return false }
    // A short list that picks nothing out is full after the first few to-dos, however many follow.
    let takesTheFirst = !selection.isNarrowed && !listsOnlyHidden
    if takesTheFirst, limit <= State.fewRecords { return true }

    let listsOnlyOpen = (filter ?? state.filter) == .active
    let candidates = listsOnlyOpen ? state.todos.count(in: Item.openByUrgency) : state.todos.count
    return candidates <= State.fewRecords
  }

  func answer(from state: State, at stamp: Stamp) -> [ListedTodo] {
    let filter = filter ?? state.filter
    let wording = Wording(now: stamp.now, zone: stamp.zone)
    let today = wording.today
    let blockers = Blockers(in: state)
    var items: [Item] = []
    if filter != .completed {
      let listed = selection.open(in: state, wording).lazy.filter { item in
        waiting.admits(item.isWaiting(on: today)) && blocked.admits(blockers.isBlocked(item))
      }
      items += listed.prefix(limit)
    }
    if filter != .active, !listsOnlyHidden {
      let room = min(limit - items.count, completedLimit)
      items += selection.completed(in: state, wording).prefix(room)
    }
    return items.map { item in ListedTodo(item, blockers) }
  }
}

/// The `todo.counts` query.
struct TodoCountsQuestion: StateQuestion {
  static let query: Query = Query(
    "todo.counts",
    summary: """
      How many to-dos are `open`, `waiting`, `blocked` and `completed`, and the stored `filter`. \
      Each counts once: one that is both waiting and blocked counts as waiting.
      """,
    parameters: TodoSelection.parameters + Viewpoint.parameters
  ) { arguments in
    try TodoCountsQuestion(selection: TodoSelection(arguments), viewpoint: Viewpoint(arguments))
  }

  let selection: TodoSelection
  let viewpoint: Viewpoint

  func isQuick(in state: State) -> Bool { !selection.isNarrowed && state.hasFewBlockers }

  func answer(from state: State, at stamp: Stamp) -> TodoCounts {
    let wording = Wording(now: stamp.now, zone: stamp.zone)
    guard selection.isNarrowed else { return state.todoCounts(on: stamp.today) }
    let unfinished = Array(selection.open(in: state, wording))
    let appeared = unfinished.filter { !$0.isWaiting(on: stamp.today) }
    let blocked = appeared.count(where: Blockers(in: state).isBlocked)
    return TodoCounts(
      open: appeared.count - blocked, waiting: unfinished.count - appeared.count, blocked: blocked,
      completed: selection.completed(in: state, wording).count { _ in true }, filter: state.filter)
  }
}

/// How many to-dos there are, whatever the filter.
public struct TodoCounts: Sendable, Equatable {
  /// How many are still to be done, and not hidden.
  public private(set) var open: Int
  /// How many are hidden until a later day.
  public private(set) var waiting: Int
  /// How many others come after a to-do that is still to be done.
  public private(set) var blocked: Int
  /// How many are done.
  public private(set) var completed: Int
  /// The stored filter, which a list follows unless it is given another.
  public private(set) var filter: Filter
}

extension TodoCounts: Fielded {
  package static let blank = TodoCounts(open: 0, waiting: 0, blocked: 0, completed: 0, filter: .all)
  package static let fields: [Field<TodoCounts>] = [
    Field("open", \.open), Field("waiting", \.waiting), Field("blocked", \.blocked, sparse: true),
    Field("completed", \.completed),
    Field("filter", \.filter),
  ]
}

extension State {
  /// A bar asks for this after every change, so it reads the indexes and not each to-do.
  func todoCounts(on today: Day) -> TodoCounts {
    let laterDays = (today.number + 1)...Int.max
    let waiting = todos.ordered(by: Item.openByWait, in: laterDays).count { _ in true }
    let blocked = Blockers(in: self).blockedTodos.count { !$0.isWaiting(on: today) }
    return TodoCounts(
      open: todos.count(in: Item.openByUrgency) - waiting - blocked, waiting: waiting,
      blocked: blocked,
      completed: todos.count(in: Item.completedByTime), filter: filter)
  }
}
