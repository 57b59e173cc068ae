/// To-dos, their list and their reminders.
enum TodosFeature: StoreFeature {
  static let kinds: [any Record.Type] = [Item.self, Filter.self, Reminder.self, Wait.self]
  static var actions: [Definition] { TodoDefinitions.all }
  static var queries: [Query] {
    [TodosQuestion.query, TodoQuestion.query, TodoCountsQuestion.query]
  }
  static var settings: [Setting] { TodoPreferences.settings }
  static let phrases: KeyValuePairs<String, String> = [
    "todo.add": "added to-do {}",
    "todo.update": "changed to-do {}",
    "todo.annotate": "added a note to to-do {}",
    "todo.done": "completed to-do {}",
    "todo.remove": "removed to-do {}",
    "todo.filter": "set the to-do filter",
    "todo.later": "put off a reminder",
    "todo.due": "a to-do fell due",
    "todo.ready": "a waiting to-do appeared",
  ]

  static func alarms(in state: State, zone: Zone) -> [Alarm] {
    Reminder.alarms(in: state, zone: zone) + Wait.alarms(in: state, zone: zone)
  }

  static func didRevert(_ reversion: inout Reversion, in transaction: inout Transaction) {
    reversion.nameCompletion()
  }

  static func keepBooks(in transaction: inout Transaction) {
    // `changes(of:)` would hold a copy of every imported to-do at once.
    for edit in transaction.edits where edit.type == Item.self {
      let old: Item? = edit.before?.record()
      let new: Item? = edit.after?.record()
      transaction.updateReminder(from: old, to: new)
      transaction.updateWait(from: old, to: new)
    }
    transaction.renewDueAlerts()
  }

  static func receiptsInUse(in state: State) -> [Receipt.Subject] {
    state.todos.filter { $0.due != nil }.map { .reminder(of: $0) }
  }
}

extension Event.Name {
  static let todoAdd: Self = Self(rawValue: "todo.add")
  package static let todoUpdate: Self = Self(rawValue: "todo.update")
  static let todoRemove: Self = Self(rawValue: "todo.remove")
  static let todoFilter: Self = Self(rawValue: "todo.filter")
  static let todoDue: Self = Self(rawValue: "todo.due")
  package static let todoDone: Self = Self(rawValue: "todo.done")
  static let todoReady: Self = Self(rawValue: "todo.ready")
}

extension TodosFeature {
  static let events = [
    EventDefinition(
      .todoAdd, when: "a to-do is added, also as the next of a repeating one",
      carrying: .id(of: "the to-do")),
    EventDefinition(
      .todoUpdate, when: "a to-do is changed, annotated, completed or reopened",
      carrying: .id(of: "the to-do")),
    EventDefinition(
      .todoDone, when: "a to-do is completed, after its `todo.update`",
      carrying: .id(of: "the to-do"), about: Item.self),
    EventDefinition(.todoRemove, when: "a to-do is removed", carrying: .id(of: "the to-do")),
    EventDefinition(.todoFilter, when: "the stored filter changes"),
    EventDefinition(
      .todoDue,
      when:
        "an open to-do falls due, or its put-off reminder does. One with only a day is due at `todo_time` under `[reminders]`",
      carrying: .id(of: "the to-do"), about: Item.self),
    EventDefinition(
      .todoReady, when: "the day begins until which a to-do waited", carrying: .id(of: "the to-do"),
      about: Item.self),
  ]
}
