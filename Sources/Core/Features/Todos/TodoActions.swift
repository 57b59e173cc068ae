extension Domain {
  static let todos: Domain = Domain(
    types: [Item.self, Filter.self, Reminder.self], actions: TodoActions.all + Reminder.actions,
    queries: TodoActions.queries,
    events: ["todo.due"], alarms: Reminder.alarms, settle: Reminder.follow)
}

private enum TodoActions {
  static let text: Parameter<String> = Parameter("text", .text, "What is to be done.")
  static let completed: Parameter<Bool> = Parameter("completed", .flag, "Whether it is done.")
  static let due: Parameter<When?> = Parameter<When>(
    "due", .due, "A day or a time, or null for none."
  ).nullable
  static let priority: Parameter<String?> = Parameter<String>(
    "priority", .text, "A letter, or null for none."
  ).nullable
  static let doneLimit: Parameter<Int> = .count(
    "completedLimit", "At most this many completed ones.")

  static let all: [Definition] = [
    .onRecord(
      "todo.add", "Adds a to-do.",
      [text.required, completed, due, Parameter.tags, priority, Parameter.newID]
    ) {
      state, arguments in
      let item = try Item(
        id: arguments[.newID] ?? state.stamp.nextID(), text: arguments.require(text),
        created: state.now)
      try state.apply(.add(.item(item.applying(changes(arguments, state), at: state.now))))
      return try state.find(Item.self, item.id)
    } sentence: {
      sentence("Added", $0, $1)
    },
    .onRecord(
      "todo.update", "Changes a to-do. What is not given stays as it is.",
      [Parameter.id.required, text, completed, due, Parameter.tags, priority]
    ) { state, arguments in
      let item = try state.find(Item.self, arguments.require(.id))
      try state.apply(.update(.item(item.applying(changes(arguments, state), at: state.now))))
      return try state.find(Item.self, item.id)
    } sentence: {
      sentence($0.completed ? "Completed" : "Updated", $0, $1)
    },
    .onRecord("todo.remove", "Removes a to-do.", [Parameter.id.required]) { state, arguments in
      let item = try state.find(Item.self, arguments.require(.id))
      try state.apply(.remove(.item(item)))
      return item
    } sentence: {
      sentence("Removed", $0, $1)
    },
    Definition("todo.filter", "Sets which to-dos are listed.", [Parameter.filter.required]) {
      state, arguments in
      state.put(try arguments.require(.filter))
      state.raise("todo.filter")
      return state.filter.json
    } sentence: { reply, _ in
      "Lists now show \(try Filter(json: reply["result"]).rawValue) to-dos."
    },
  ]

  static let queries: [Query] = [
    Query(
      "todos",
      "Open to-dos by due date, then completed ones, latest first. It follows the stored filter unless given one.",
      [Parameter.filter, Search.tag, Search.tags, Search.words, Parameter.limit, doneLimit]
    ) { state, arguments in
      let (filter, search, limit) = try (
        arguments[.filter] ?? state.filter, Search(arguments), arguments[.limit] ?? .max
      )
      let open = Array(
        state.todos.ordered(by: Item.openByUrgency).lazy.filter(search.matches).prefix(
          filter == .completed ? 0 : limit)
      )
      let room = filter == .active ? 0 : min(limit - open.count, try arguments[doneLimit] ?? .max)
      return
        (open
        + state.todos.ordered(by: Item.doneByTime, reversed: true).lazy.filter(search.matches)
        .prefix(room))
        .json
    },
    Query("todo.counts", "How many to-dos are `open` and `completed`, and the stored `filter`.") {
      state, _ in
      [
        "open": state.todos.count(in: Item.openByUrgency).json,
        "completed": state.todos.count(in: Item.doneByTime).json, "filter": state.filter.json,
      ]
    },
  ]

  private static func changes(_ arguments: Arguments, _ state: State) throws -> [Item.Change] {
    let changes: [Item.Change?] = try [
      arguments[text].map { .text($0) }, arguments[completed].map { .completed($0) },
      arguments[due].map { .due($0, in: state.stamp.zone) }, arguments[.tags].map { .tags($0) },
      arguments[priority].map { .priority($0) },
    ]
    return changes.compactMap { $0 }
  }

  private static func sentence(_ verb: String, _ item: Item, _ wording: Wording) -> String {
    let tags = item.tags.map { " +" + $0.sanitized }.joined()
    return
      "\(verb) to-do #\(item.number): \(item.text.quoted)\(tags)\(item.dueText(wording).map { ", due \($0)" } ?? "")."
  }
}

extension Item.Change {
  static func due(_ when: When?, in zone: Zone) -> Item.Change {
    guard let when, case .at(let moment) = when else { return .due(when?.day(in: zone)) }
    return .dueAt(moment.instant, on: when.day(in: zone))
  }
}
