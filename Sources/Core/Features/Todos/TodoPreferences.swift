struct TodoPreferences: SettingGroup {
  /// When a to-do that has only a day falls due, in seconds after midnight.
  var timeOfDay: Int = 9 * Length.hour
  /// The seconds by which the Later button puts a reminder off.
  var snooze: Int = Length.hour

  static var settings: [Setting] {
    [
      Setting(
        "reminders", "todo_time", example: "09:00",
        help: "When a to-do that has only a day falls due."
      ) { configuration, text in
        configuration.preferences.todos.timeOfDay = try Setting.timeOfDay(text)
      },
      Setting(
        "reminders", "later", example: "1h",
        help: "How long the Later button puts a to-do's reminder off."
      ) { configuration, text in
        configuration.preferences.todos.snooze = try Length.goal(text)
      },
    ]
  }
}

extension Preferences {
  var todos: TodoPreferences {
    get { groups[TodoPreferences.self] }
    set { groups[TodoPreferences.self] = newValue }
  }
}
