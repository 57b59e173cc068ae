import Core
import Host

extension Preferences {
  /// Reads the configuration. Its mistakes are left for `ctl doctor` and the daemon to report.
  static func load() -> Preferences {
    Configuration.load().preferences
  }
}

extension Wording {
  /// For the caller's clock, zone and configuration. Each call reads the configuration.
  static func current() -> Wording {
    Preferences.load().wording(at: .now, in: .system)
  }
}
