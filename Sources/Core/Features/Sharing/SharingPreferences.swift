/// What reducers know of sharing.
struct SharingPreferences: SettingGroup {
  /// Whether there is an address to share to.
  var isSetUp: Bool = false
  /// What friends know the user as.
  var name: String?
  /// The fast's events that are shared without asking.
  var automaticEvents: Set<Event.Name> = []
}

/// Where shares go.
package struct SharingService: SettingGroup {
  package enum Kind: Sendable {
    case ntfy
    case webhook
  }

  package internal(set) var kind: Kind = .ntfy
  package internal(set) var url: String?
  package internal(set) var token: String?

  package init() {}
}

extension Preferences {
  var sharing: SharingPreferences {
    get { groups[SharingPreferences.self] }
    set { groups[SharingPreferences.self] = newValue }
  }
}

extension Services {
  package var sharing: SharingService {
    get { groups[SharingService.self] }
    set { groups[SharingService.self] = newValue }
  }
}

extension SharingPreferences {
  private static let nameLimit: Int = 100

  static var settings: [Setting] {
    [
      Setting("share", "kind", example: "ntfy", help: "ntfy or webhook.") { configuration, text in
        configuration.services.sharing.kind = try Setting.choice(
          text, among: ["ntfy": .ntfy, "webhook": .webhook])
      },
      Setting(
        "share", "url", example: "https://ntfy.example/our-fasts",
        help: "The topic or the webhook.", isSecret: true
      ) { configuration, text in
        let url = try Setting.url(text)
        configuration.services.sharing.url = url
        configuration.preferences.sharing.isSetUp = url != nil
      },
      Setting(
        "share", "name", example: "Me", help: "What friends see you as."
      ) { configuration, text in
        configuration.preferences.sharing.name = text.shortened(to: nameLimit).nonEmpty
      },
      Setting(
        "share", "token", example: "", help: "A bearer token, for a protected topic or webhook.",
        isSecret: true
      ) { configuration, text in
        configuration.services.sharing.token = try Setting.secret(text)
      },
      LoginRules.serverSetting(in: .share, for: "token"),
      Setting(
        "share", "auto", example: "start, goal, finish",
        help: "Which of the fast's events are shared without asking. None unless set."
      ) { configuration, text in
        configuration.preferences.sharing.automaticEvents = try events(in: text)
      },
    ]
  }

  /// Reads a list of events, or yes for all of them, or no for none.
  private static func events(in text: String) throws -> Set<Event.Name> {
    let choices: [String: Event.Name] = ["start": .start, "goal": .goalReached, "finish": .finish]
    if let wantsAll = Setting.flagIfAny(text) { return wantsAll ? Set(choices.values) : [] }
    let words = text.replacing(",", with: " ").words
    return Set(try words.map { word in try Setting.choice(word, among: choices) })
  }
}
