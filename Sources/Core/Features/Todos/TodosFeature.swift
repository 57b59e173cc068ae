/// To-dos, their list and their reminders.
enum TodosFeature: StoreFeature {
  static let kinds: [any Record.Type] = [Item.self, Filter.self, Reminder.self]
  static var actions: [Definition] { TodoDefinitions.all }
  static var queries: [Query] { [TodosQuestion.query, TodoCountsQuestion.query] }
  static var settings: [Setting] { TodoPreferences.settings }
  static let ownEvents: [OwnEvent] = [OwnEvent(.todoDue, about: Item.self)]
  static let phrases: KeyValuePairs<String, String> = [
    "todo.add": "added to-do {}",
    "todo.update": "changed to-do {}",
    "todo.remove": "removed to-do {}",
    "todo.filter": "set the to-do filter",
    "todo.later": "put off a reminder",
    "todo.due": "a to-do fell due",
  ]

  static func alarms(in state: State, zone: Zone) -> [Alarm] {
    Reminder.alarms(in: state, zone: zone)
  }

  static func keepBooks(in transaction: inout Transaction) {
    transaction.updateReminders()
    transaction.renewDueAlerts()
  }
}

extension Event.Name {
  static let todoAdd: Self = Self(rawValue: "todo.add")
  static let todoUpdate: Self = Self(rawValue: "todo.update")
  static let todoRemove: Self = Self(rawValue: "todo.remove")
  static let todoFilter: Self = Self(rawValue: "todo.filter")
  static let todoDue: Self = Self(rawValue: "todo.due")
}
