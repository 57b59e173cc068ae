/// What reducers know of the phone's settings.
struct PhonePreferences: SettingGroup {
  /// Changes when the token does, and is zero without one.
  var tokenDigest: Int = 0
}

/// How to log in to the phone's server.
package struct PhoneService: SettingGroup {
  package internal(set) var token: String?

  package init() {}
}

extension Preferences {
  var phone: PhonePreferences {
    get { groups[PhonePreferences.self] }
    set { groups[PhonePreferences.self] = newValue }
  }
}

extension Services {
  package var phone: PhoneService {
    get { groups[PhoneService.self] }
    set { groups[PhoneService.self] = newValue }
  }
}

extension PhonePreferences {
  static var settings: [Setting] {
    [
      Setting(
        "phone", "token", example: "", help: "An access token, for an ntfy server with logins.",
        isSecret: true
      ) { configuration, text in
        let token = try Setting.secret(text)
        configuration.services.phone.token = token
        configuration.preferences.phone.tokenDigest = token?.shortDigest ?? 0
      },
      LoginRules.serverSetting(in: .phone, for: "token"),
    ]
  }
}
