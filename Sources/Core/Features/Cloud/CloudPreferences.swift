/// What reducers know of the cloud copy.
struct CloudPreferences: SettingGroup {
  /// Whether there is a folder to store to.
  var isSetUp: Bool = false
  /// The seconds after the last change at which a copy is stored without being asked.
  var automaticDelay: Int?
}

/// The WebDAV folder, and how to log in to it.
package struct CloudService: SettingGroup {
  package internal(set) var url: String?
  package internal(set) var user: String?
  package internal(set) var password: String?
  package internal(set) var passwordFile: String?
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
      },
      Setting("cloud", "user", example: "me", help: "The user name.") { configuration, text in
        configuration.services.cloud.user = try Setting.secret(text)
      },
      Setting("cloud", "password", example: "", help: "The password.", isSecret: true) {
        configuration, text in
        configuration.services.cloud.password = try Setting.secret(text)
      },
      Setting(
        "cloud", "password_file", example: "~/.config/vigil/cloud-password",
        help: "A file whose first line is the password."
      ) { configuration, text in
        configuration.services.cloud.passwordFile = text.nonEmpty
      },
      Setting(
        "cloud", "auto", example: "5m",
        help: "Stores a copy this long after the last change. Off unless set."
      ) { configuration, text in
        let isYes = Setting.flagIfAny(text) ?? false
        let delay = isYes ? standardDelay : try Setting.optionalLength(text)
        configuration.preferences.cloud.automaticDelay = delay
      },
    ]
  }
}
