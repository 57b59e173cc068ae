struct AppPreferences: SettingGroup {
  var page: PageAddress?
  var ringsForTodos = true

  static var settings: [Setting] {
    [
      Setting(
        "app", "url", example: "", help: "Where the app's files are served, for pairing a phone."
      ) { configuration, text in
        configuration.preferences.app.page = try text.nonEmpty.map(PageAddress.init(_:))
      },
      Setting(
        "app", "ring_todos", example: "yes", help: "Whether a phone rings when a to-do is due."
      ) { configuration, text in
        configuration.preferences.app.ringsForTodos = try Setting.flag(text)
      },
    ]
  }
}

extension Preferences {
  var app: AppPreferences {
    get { groups[AppPreferences.self] }
    set { groups[AppPreferences.self] = newValue }
  }
}
