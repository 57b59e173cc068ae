/// To-dos, their list and their reminders.
enum TodosFeature: StoreFeature {
  static let kinds: [any Record.Type] = [Item.self, Filter.self, Reminder.self, Wait.self]
  static var actions: [Definition] { TodoDefinitions.all }
  static var queries: [Query] { [TodosQuestion.query, TodoCountsQuestion.query] }
  static var settings: [Setting] { TodoPreferences.settings }
  static let ownEvents: [OwnEvent] = [
    OwnEvent(.todoDone, about: Item.self),
    OwnEvent(.todoDue, about: Item.self),
    OwnEvent(.todoReady, about: Item.self),
  ]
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
