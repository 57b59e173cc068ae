/// A section of `config.ini` that can hold a password, a token or a key.
package enum LoginSection: String, Coded, CaseIterable {
  case share
  case weather
  case cloud
  case phone
  case sync
}

/// What the user has said about where credentials may go.
package struct LoginRules: SettingGroup {
  /// The address of the one server that a section's credential is for, where that is set.
  package internal(set) var servers: [LoginSection: String] = [:]
  /// The hosts that may be sent a credential which anyone on the network can read.
  package internal(set) var plainHosts: [String] = []

  package init() {}
}

extension Services {
  package var logins: LoginRules {
    get { groups[LoginRules.self] }
    set { groups[LoginRules.self] = newValue }
  }
}

extension LoginRules {
  static var plainHostsSetting: Setting {
    Setting(
      "network", "allow_http_login", example: "nas.local, 192.168.1.5:8080",
      help: "Other machines that may be sent a token or a Basic password over http://."
    ) { configuration, text in
      let hosts = text.lowercased().replacing(",", with: " ").words
      let isHost = { (word: String) in !word.contains("/") && Setting.flagIfAny(word) == nil }
      guard hosts.allSatisfy(isHost) else {
        throw Refusal.invalid("Expected hosts, such as nas.local or 192.168.1.5:8080.")
      }
      configuration.services.logins.plainHosts = hosts
    }
  }

  /// The key `server`, which every section with a credential has.
  static func serverSetting(in section: LoginSection, for credential: String) -> Setting {
    Setting(
      section.rawValue, "server", example: "https://server.example",
      help: "The only server that is sent the \(credential). Unless set, the first that accepts it."
    ) { configuration, text in
      guard !text.contains("@") else {
        throw Refusal.invalid("Leave the login out of the address.")
      }
      configuration.services.logins.servers[section] = try Setting.url(text)
    }
  }
}

extension String {
  private static let shortDigestCount: UInt64 = 1 << 16

  /// Tells one credential from another, and is too short to give it away. It is never zero.
  package var shortDigest: Int {
    let hash = utf8.reduce(0) { hash, byte in Identifier.mixed(hash ^ UInt64(byte)) }
    return Int(hash % Self.shortDigestCount) + 1
  }
}
