extension Log.Topic {
  static let backup = Self(name: "backup")
  static let clients = Self(name: "clients")
  static let clock = Self(name: "clock")
  static let cloud = Self(name: "cloud")
  static let configuration = Self(name: "configuration")
  static let hooks = Self(name: "hook")
  static let notifications = Self(name: "notifications")
  static let phone = Self(name: "phone")
  static let ready = Self(name: "ready")
  static let share = Self(name: "share")
  static let socket = Self(name: "socket")
  static let storage = Self(name: "storage")
  static let store = Self(name: "store")
  static let suspend = Self(name: "suspend")
  static let sync = Self(name: "sync")
  static let weather = Self(name: "weather")

  /// Each hook has a rate of its own, so that a noisy one does not hide another's failure.
  static func hook(named name: some StringProtocol) -> Self {
    Self(name: "hook \(name.sanitized)")
  }
}

extension String {
  /// For a message that may quote the user's text. No purge reaches the system's log.
  var withoutQuotations: String {
    guard let first = firstIndex(of: "\""), let last = lastIndex(of: "\""), first < last else {
      return self
    }
    return self[...first] + "…" + self[last...]
  }
}
