struct HistoryPreferences: SettingGroup {
  var showsStreaks: Bool = true

  static var settings: [Setting] {
    [
      Setting(
        "display", "streaks", example: "yes", help: "Whether statistics count streaks."
      ) { configuration, text in
        configuration.preferences.history.showsStreaks = try Setting.flag(text)
      }
    ]
  }
}

extension Preferences {
  var history: HistoryPreferences {
    get { groups[HistoryPreferences.self] }
    set { groups[HistoryPreferences.self] = newValue }
  }
}
