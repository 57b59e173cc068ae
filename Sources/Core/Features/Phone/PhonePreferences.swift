/// What reducers know of the phone's settings.
struct PhonePreferences: SettingGroup {
  /// Changes when the token does, and is zero without one. It is too short to give the token away.
  var tokenDigest: Int = 0
}

/// How to log in to the phone's server.
package struct PhoneService: SettingGroup {
  package internal(set) var token: String?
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
  private static let digestCount: UInt64 = 1 << 16

  static var settings: [Setting] {
    [
      Setting(
        "phone", "token", example: "", help: "An access token, for an ntfy server with logins.",
        isSecret: true
      ) { configuration, text in
        let token = try Setting.secret(text)
        configuration.services.phone.token = token
        configuration.preferences.phone.tokenDigest = token.map(digest) ?? 0
      }
    ]
  }

  private static func digest(of token: String) -> Int {
    let hash = token.utf8.reduce(0) { hash, byte in Identifier.mixed(hash ^ UInt64(byte)) }
    return Int(hash % digestCount) + 1
  }
}
