package struct NoticePreferences: SettingGroup {
  /// With the numbers that the notification specification gives them.
  package enum Urgency: UInt8, Sendable {
    case low = 0
    case normal = 1
    case critical = 2
  }

  var isEnabled: Bool = true
  package internal(set) var urgency: Urgency = .normal

  static var settings: [Setting] {
    [
      Setting(
        "notifications", "enabled", example: "yes", help: "Whether to show notifications at all."
      ) { configuration, text in
        configuration.preferences.notices.isEnabled = try Setting.flag(text)
      },
      Setting(
        "notifications", "urgency", example: "normal", help: "low, normal or critical."
      ) { configuration, text in
        configuration.preferences.notices.urgency = try Setting.choice(
          text, among: ["low": .low, "normal": .normal, "critical": .critical])
      },
    ]
  }
}

extension Preferences {
  package var notices: NoticePreferences {
    get { groups[NoticePreferences.self] }
    set { groups[NoticePreferences.self] = newValue }
  }
}
