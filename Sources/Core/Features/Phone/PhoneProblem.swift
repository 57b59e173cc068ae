/// Why the phone's server did not do what was asked. It never holds a topic or a token.
package struct PhoneProblem: Error, Fielded, CustomStringConvertible {
  /// Scripts see the raw values.
  package enum Kind: String, Coded, CaseIterable {
    case unreachable
    case quota
    case login
    /// It takes no tap without a login.
    case tapsForbidden
    /// It lets no page read and post without a login.
    case appForbidden
    case tooOld
    /// It is no ntfy server, or one that is set up in a way that cannot work.
    case unsuitable
    /// Its clock and this machine's are far apart.
    case clock
    /// The file with the topics' names is missing or damaged.
    case topicsLost
  }

  package static let blank: PhoneProblem = PhoneProblem(.unreachable, "")
  package static let fields: [Field<PhoneProblem>] = [
    Field("kind", \.kind),
    Field("message", \.message),
  ]

  package private(set) var kind: Kind
  package private(set) var message: String

  package init(_ kind: Kind, _ message: String) {
    self.kind = kind
    self.message = message
  }

  package var description: String { message }

  package static func tapsForbidden(by server: PhoneServer) -> PhoneProblem {
    PhoneProblem(
      .tapsForbidden,
      """
      \(server.host) takes no tap without a login. The buttons cannot carry the token, since \
      whoever reads the card would have it.
      """)
  }

  /// The server takes messages, but later does not have them as they were sent.
  package static func notKept(by server: PhoneServer) -> PhoneProblem {
    PhoneProblem(.unsuitable, "\(server.host) does not keep the messages that it is sent.")
  }

  /// The same, where that may also be the work of a daemon with a copy of this one's data.
  static func keepsChanging(on server: PhoneServer) -> PhoneProblem {
    let orElse = "Or another Vigil, with a copy of this one's data folder, keeps replacing them."
    return PhoneProblem(.unsuitable, "\(notKept(by: server)) \(orElse)")
  }
}

extension PhoneProblem.Kind {
  /// Whether it may well be gone in a moment, as a missing network often is.
  var mayPassSoon: Bool { self == .unreachable || self == .clock }

  package var cure: String {
    switch self {
    case .unreachable:
      "Check the network, that the server is working, and its address with https:// or http://."
    case .quota:
      """
      Wait until the server renews the quota, which it does each day, or set an account's token \
      under [phone] in config.ini. Until then it may refuse taps, and an alert that waits there \
      cannot be withdrawn.
      """
    case .login:
      """
      Set token under [phone] in config.ini, which is the setting phone.token. Its user must be \
      allowed to read and write the topics vigil-*.
      """
    case .tapsForbidden:
      "On the server, run \"ntfy access everyone 'vigil-taps-*' write-only\"."
    case .appForbidden:
      "On the server, run \"ntfy access everyone 'vigil-app-*' read-write\"."
    case .tooOld:
      "Upgrade the server to ntfy 2.16 or later, or use another."
    case .unsuitable:
      "Use an ntfy server that has its message cache on and allows a delay of three days."
    case .clock:
      "Correct the clock that is wrong."
    case .topicsLost:
      "Pair again."
    }
  }

  /// What happens after the cure, while the phone is paired.
  var whatFollows: String {
    switch self {
    case .topicsLost: "In the app, unsubscribe from the old topic, whose alert cannot be withdrawn."
    case .tapsForbidden:
      "If Vigil 2.0.0 was paired there, replace the token too."
    default: "Vigil keeps trying."
    }
  }

  package var hint: Hint {
    self == .topicsLost ? .action("phone.setup", "pairs anew") : .action("phone.check", "tries now")
  }
}
