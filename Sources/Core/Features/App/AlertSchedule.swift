/// When the app rings, besides at the goal. The head has it, so that the page can go by it too.
struct AlertSchedule: Fielded {
  /// A to-do that has yet to fall due.
  struct DueTodo: Fielded {
    static let blank = DueTodo(at: Instant(seconds: 0), number: 0)
    static let fields: [Field<DueTodo>] = [Field("at", \.at), Field("number", \.number)]

    var at: Instant
    var number: Int
  }

  /// The page schedules these as they come within the relay's reach, also while this machine is off.
  private static let daysAhead = 21

  static let blank = AlertSchedule()
  static let fields: [Field<AlertSchedule>] = [
    Field("reminders", \.reminders), Field("todos", \.todos),
  ]

  /// The reminders to start, whether or not a fast will be running.
  var reminders: [Instant] = []
  /// The soonest first.
  var todos: [DueTodo] = []
}

extension AlertSchedule {
  init(in state: State, at stamp: Stamp) {
    let plan = state.plan
    let today = plan.today(at: stamp)
    let days = (today...(today + Self.daysAhead)).eachDay
    reminders = days.compactMap(plan.reminder).map(stamp.zone.instant)
    guard state.preferences.app.ringsForTodos else { return }

    let soonest = Reminder.indexes.flatMap { index in
      state.records(Reminder.self).ordered(by: index).prefix(Limit.todoRings)
    }
    let due = soonest.compactMap { reminder -> DueTodo? in
      guard let time = reminder.time(in: stamp.zone, state.preferences),
        let item = state.todos[reminder.key]
      else { return nil }
      return DueTodo(at: time, number: item.number)
    }
    todos = Array(due.sorted { first, second in first.at < second.at }.prefix(Limit.todoRings))
  }
}
