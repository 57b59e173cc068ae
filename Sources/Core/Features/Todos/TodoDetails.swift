/// A to-do in a list, with what only the other to-dos can tell about it.
package struct ListedTodo: Fielded {
  package static let blank = ListedTodo(item: .blank)
  package static let fields: [Field<ListedTodo>] =
    Field.inlining(\.item) + [Field("blockedBy", \.blockedBy, sparse: true)]

  package var item: Item
  /// The numbers of the open to-dos that it waits for.
  package var blockedBy: [Int] = []
}

extension ListedTodo {
  init(_ item: Item, _ blockers: Blockers) {
    self.init(item: item, blockedBy: blockers.numbers(blocking: item))
  }
}

/// One to-do in full.
package struct TodoDetails: Fielded {
  package static let blank = TodoDetails(listed: .blank)
  package static let fields: [Field<TodoDetails>] =
    Field.inlining(\.listed) + [
      Field("prerequisites", \.prerequisites, sparse: true),
      Field("blocks", \.blocks, sparse: true),
      Field("secondsSpent", \.secondsSpent, sparse: true), Field("run", \.run, sparse: true),
    ]

  package var listed: ListedTodo
  /// The to-dos that it comes after, done or not.
  package var prerequisites: [Item] = []
  /// The numbers of the to-dos that wait for it.
  package var blocks: [Int] = []
  /// With the stopwatch and in pomodoros.
  package var secondsSpent = 0
  /// The stopwatch's run, if that is on this to-do.
  package var run: String?

  package var item: Item { listed.item }
}

/// The `todo` query.
struct TodoQuestion: StateQuestion {
  static let query = Query(
    "todo",
    summary: """
      One to-do, with its `prerequisites`, the numbers of those that it `blocks`, the `secondsSpent` \
      on it, and the stopwatch's `run` if that is on it.
      """,
    parameters: [Parameter.id.required]
  ) { arguments in
    TodoQuestion(reference: try arguments.require(.id))
  }

  let reference: RecordReference

  func answer(from state: State, at stamp: Stamp) throws -> TodoDetails {
    let item = try state.find(Item.self, reference)
    let blockers = Blockers(in: state)
    var details = TodoDetails(listed: ListedTodo(item, blockers))
    details.prerequisites = item.after.compactMap { id in state.todos[id] }
    details.blocks = blockers.numbers(blockedBy: item)
    details.secondsSpent = state.secondsSpent(on: item, at: stamp.now)
    details.run = state.stopwatch.flatMap { stopwatch in
      stopwatch.todo == item.id ? stopwatch.run : nil
    }
    return details
  }
}
