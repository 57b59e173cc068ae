import Core
import Host
import Posix

/// A password, a token or a key from `config.ini`. ``Logins`` decides whether a server is sent it.
struct Credential: Hashable, Sendable {
  enum Secret: Hashable, Sendable {
    case password(user: String, String)
    case token(String)
    /// It goes in the address's query, under that name.
    case key(parameter: String, String)
  }

  private static let passwordFileLimit: Int = 64.kibibytes

  /// `nil` for a login that is written in the address, and so is meant for that server.
  let section: LoginSection?
  let secret: Secret

  /// Tells it from the section's other credentials. A new user name makes no new password.
  var digest: Int {
    switch secret {
    case .password(_, let text), .token(let text), .key(_, let text): text.shortDigest
    }
  }

  /// As in "The token under [phone]".
  var subject: String {
    guard let section else { return "The password in the address" }
    let noun =
      if case .password = secret { "password" } else { section == .weather ? "key" : "token" }
    return "The \(noun) under [\(section.rawValue)]"
  }
}

extension Credential {
  init?(token: String?, in section: LoginSection) {
    guard let token else { return nil }
    self.init(section: section, secret: .token(token))
  }

  init?(_ login: WebLogin, in section: LoginSection) throws {
    let password = try login.passwordFile.map(Self.password(inFile:)) ?? login.password ?? ""
    guard let user = login.user else { return nil }
    self.init(section: section, secret: .password(user: user, password))
  }

  /// The first line of a file.
  private static func password(inFile written: String) throws -> String {
    let path = Places.path(inConfiguration: written)
    let bytes = try Files.read(path, limit: passwordFileLimit)
    let text = try Refusal.naming(path) { try String(file: bytes) }
    return text.lines.first ?? ""
  }
}
