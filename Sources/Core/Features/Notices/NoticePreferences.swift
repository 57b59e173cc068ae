package struct NoticePreferences: SettingGroup {
  /// With the numbers that the notification specification gives them.
  package enum Urgency: UInt8, Sendable {
    case low = 0
    case normal = 1
    case critical = 2
  }

  /// When a server is to take a notification off the screen by itself.
  package enum Timeout: Equatable, Sendable {
    case never
    /// As the server's own settings say.
    case usual
    case after(seconds: Int)
  }

  package internal(set) var isEnabled: Bool = true
  package internal(set) var urgency: Urgency = .normal
  /// For the notices that stay.
  package internal(set) var timeout: Timeout = .never

  package init() {}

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
      Setting(
        "notifications", "timeout", example: "never",
        help: """
          When an unanswered goal or due alert leaves the screen: never, after a length such as \
          30s, or default to leave that to the notification server.
          """
      ) { configuration, text in
        configuration.preferences.notices.timeout = try timeout(text)
      },
    ]
  }

  private static func timeout(_ text: String) throws -> Timeout {
    let word = text.lowercased()
    if word == "default" { return .usual }
    if word.isEmpty || word == "never" || Setting.flagIfAny(word) == false { return .never }
    guard let seconds = Length.seconds(word) else {
      throw text.json.isNot("never, default, or a length with its unit, such as 30s")
    }
    // Notification servers have zero for never in their own settings.
    if seconds == 0 { return .never }
    return .after(seconds: try Length.checked(seconds))
  }
}

extension Preferences {
  package var notices: NoticePreferences {
    get { groups[NoticePreferences.self] }
    set { groups[NoticePreferences.self] = newValue }
  }
}
