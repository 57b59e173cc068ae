/// How to log in to a WebDAV server.
package struct WebLogin: Sendable, Equatable {
  package private(set) var user: String?
  package private(set) var password: String?
  package private(set) var passwordFile: String?

  /// The keys for a login in one section of `config.ini`.
  static func settings(
    in loginSection: LoginSection, at path: any WritableKeyPath<Services, WebLogin> & Sendable
  ) -> [Setting] {
    let section = loginSection.rawValue
    return [
      Setting(section, "user", example: "me", help: "The user name.") { configuration, text in
        configuration.services[keyPath: path].user = try Setting.secret(text)
      },
      Setting(section, "password", example: "", help: "The password.", isSecret: true) {
        configuration, text in
        configuration.services[keyPath: path].password = try Setting.secret(text)
      },
      Setting(
        section, "password_file", example: "~/.config/vigil/\(section)-password",
        help: "A file whose first line is the password."
      ) { configuration, text in
        configuration.services[keyPath: path].passwordFile = text.nonEmpty
      },
      LoginRules.serverSetting(in: loginSection, for: "password"),
    ]
  }
}
