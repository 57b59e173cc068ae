import Core
import Host

/// What the user's configuration says about how things are shown.
struct DisplaySettings {
  private var usesTwelveHours: Bool = false

  /// Reads the configuration. Its mistakes are left for `ctl doctor` and the daemon to report.
  static func load() -> DisplaySettings {
    DisplaySettings(usesTwelveHours: Configuration.load().preferences.usesTwelveHours)
  }

  func wording(at now: Instant) -> Wording {
    Wording(now: now, zone: .system, usesTwelveHours: usesTwelveHours)
  }
}

extension Wording {
  /// For the caller's clock, zone and configuration. Each call reads the configuration.
  static func current() -> Wording {
    DisplaySettings.load().wording(at: .now)
  }
}
