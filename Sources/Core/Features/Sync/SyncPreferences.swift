/// What reducers know of the settings under `[sync]`.
struct SyncPreferences: SettingGroup {
  /// The seconds between two looks at a server.
  var interval: Int = Length.minute
  /// Whether rounds run without being asked for.
  var isAutomatic: Bool = true
}

package struct SyncService: SettingGroup {
  package internal(set) var login: WebLogin = WebLogin()

  package init() {}
}

extension Preferences {
  var sync: SyncPreferences {
    get { groups[SyncPreferences.self] }
    set { groups[SyncPreferences.self] = newValue }
  }
}

extension Services {
  package var sync: SyncService {
    get { groups[SyncService.self] }
    set { groups[SyncService.self] = newValue }
  }
}

extension SyncPreferences {
  static var settings: [Setting] {
    WebLogin.settings(in: .sync, at: \.sync.login) + [
      Setting(
        "sync", "every", example: "1m", help: "How often a WebDAV server is asked for news."
      ) { configuration, text in
        configuration.preferences.sync.interval = try Length.goal(text)
      },
      Setting(
        "sync", "auto", example: "yes", help: "With no, a round runs only when it is asked for."
      ) { configuration, text in
        configuration.preferences.sync.isAutomatic = try Setting.flag(text)
      },
    ]
  }
}
