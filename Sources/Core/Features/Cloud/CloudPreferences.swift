/// What reducers know of the cloud copy.
struct CloudPreferences: SettingGroup {
  /// Whether there is a folder to store to.
  var isSetUp: Bool = false
  /// The seconds after the last change at which a copy is stored without being asked.
  var automaticDelay: Int?
  var encrypts: Bool = true
}

/// The WebDAV folder, and how to log in to it.
package struct CloudService: SettingGroup {
  package internal(set) var url: String?
  package internal(set) var login: WebLogin = WebLogin()

  package init() {}
}

extension Preferences {
  var cloud: CloudPreferences {
    get { groups[CloudPreferences.self] }
    set { groups[CloudPreferences.self] = newValue }
  }
}

extension Services {
  package var cloud: CloudService {
    get { groups[CloudService.self] }
    set { groups[CloudService.self] = newValue }
  }
}

extension CloudPreferences {
  /// The delay for `auto = yes`.
  private static let standardDelay: Int = 5 * Length.minute

  static var settings: [Setting] {
    [
      Setting(
        "cloud", "url", example: "https://dav.example/remote.php/dav/files/me/vigil/",
        help: "A WebDAV folder.", isSecret: true
      ) { configuration, text in
        let url = try Setting.url(text)
        configuration.services.cloud.url = url
        configuration.preferences.cloud.isSetUp = url != nil
      }
    ] + WebLogin.settings(in: .cloud, at: \.cloud.login) + [
      Setting(
        "cloud", "auto", example: "5m",
        help: "Stores a copy this long after the last change. Off unless set."
      ) { configuration, text in
        let isYes = Setting.flagIfAny(text) ?? false
        let delay = isYes ? standardDelay : try Setting.optionalLength(text)
        configuration.preferences.cloud.automaticDelay = delay
      },
      Setting(
        "cloud", "encrypt", example: "yes", help: "With no, copies are plain JSON."
      ) { configuration, text in
        configuration.preferences.cloud.encrypts = try Setting.flag(text)
      },
    ]
  }
}
