/// One key of `config.ini`, declared once for reading it, for the manual and for the example file.
package struct Setting: Sendable {
  package let section: String
  package let key: String
  package let example: String
  package let help: String
  let apply: @Sendable (inout Configuration, String) throws -> Void

  private init<Value>(
    _ section: String, _ key: String, _ example: String,
    _ path: any WritableKeyPath<Configuration, Value> & Sendable,
    _ read: @escaping @Sendable (String) throws -> Value, _ help: String
  ) {
    self.section = section
    self.key = key
    self.example = example
    self.help = help
    apply = { $0[keyPath: path] = try read($1) }
  }

  package static let all: [Setting] = fasting + alerts + services

  private static var fasting: [Setting] {
    [
      Setting(
        "fast", "goal", "16h", \.preferences.goal, Length.goal,
        "The default goal. A goal given to start or adjust replaces it until this changes."),
      Setting(
        "fast", "window", "8h", \.preferences.window, optionalLength,
        "The eating window. Unless set, it is what the goal leaves of 24 hours."),
    ]
      + Day.weekdays.enumerated().map { index, day in
        Setting(
          "fast", day, "18h", \.preferences.weekdayGoals[index], optionalLength,
          "The goal of a fast that starts on a \(day.sentenceCased) with no goal given.")
      } + [
        Setting(
          "display", "clock", "24", \.preferences.usesTwelveHours,
          choice(["12": true, "24": false, "12h": true, "24h": false]),
          "12 or 24, for the hours in times."),
        Setting(
          "display", "streaks", "yes", \.preferences.showsStreaks, flag,
          "Whether statistics count streaks."),
      ]
  }

  private static var alerts: [Setting] {
    [
      Setting(
        "reminders", "before_goal", "1h", \.preferences.reminderBeforeGoal, optionalLength,
        "A reminder this long before the fast's goal. Off unless set."),
      Setting(
        "reminders", "window", "no", \.preferences.remindsOfWindow, flag,
        "A reminder when the eating window ends."),
      Setting(
        "reminders", "todo_time", "09:00", \.preferences.todoTime, timeOfDay,
        "When a to-do that has only a day falls due."),
      Setting(
        "reminders", "later", "1h", \.preferences.snooze, Length.goal,
        "How long the Later button puts a to-do's reminder off."),
      Setting(
        "notifications", "enabled", "yes", \.preferences.notifies, flag,
        "Whether to show notifications at all."),
      Setting(
        "notifications", "summary", Preferences().fastSummary, \.preferences.fastSummary, template,
        "The title of the fast's goal alert. It takes the placeholders of ctl bar."),
      Setting(
        "notifications", "timer_summary", Preferences().timerSummary, \.preferences.timerSummary,
        template,
        "The title for other timers."),
      Setting(
        "notifications", "body", Preferences().goalBody, \.preferences.goalBody, template,
        "The text of a goal alert."),
      Setting(
        "notifications", "urgency", "normal", \.preferences.urgency,
        choice(["low": 0, "normal": 1, "critical": 2]),
        "low, normal or critical."),
    ]
  }

  private static var services: [Setting] {
    [
      Setting(
        "weather", "provider", "open-meteo", \.preferences.provider,
        { try Provider(json: $0.lowercased().json) },
        "open-meteo, or accuweather with a key."),
      Setting("weather", "key", "", \.services.weatherKey, secret, "The provider's API key."),
      Setting(
        "weather", "units", "metric", \.preferences.units,
        { try Units(json: $0.lowercased().json) },
        "metric or imperial."),
      Setting(
        "weather", "url", "https://api.open-meteo.com", \.services.weatherURL, url,
        "Another address for the provider."),
      Setting(
        "weather", "geocoding_url", "https://geocoding-api.open-meteo.com", \.services.geocodingURL,
        url,
        "Another address for Open-Meteo's place search."),
      Setting(
        "share", "kind", "ntfy", \.services.sharesByWebhook,
        choice(["ntfy": false, "webhook": true]),
        "ntfy or webhook."),
      Setting(
        "share", "url", "https://ntfy.example/our-fasts", \.services.shareURL, url,
        "The topic or the webhook."),
      Setting(
        "share", "name", "Me", \.preferences.shareName, { $0.shortened(to: 100).nonEmpty },
        "What friends see you as."),
      Setting(
        "share", "token", "", \.services.shareToken, secret,
        "A bearer token, for a protected topic or webhook."),
      Setting(
        "share", "auto", "start, goal, finish", \.preferences.sharedEvents, events,
        "Which of the fast's events are shared without asking. None unless set."),
      Setting(
        "cloud", "url", "https://dav.example/remote.php/dav/files/me/vigil/", \.services.cloudURL,
        url,
        "A WebDAV folder."),
      Setting("cloud", "user", "me", \.services.cloudUser, secret, "The user name."),
      Setting("cloud", "password", "", \.services.cloudPassword, secret, "The password."),
      Setting(
        "cloud", "password_file", "~/.config/vigil/cloud-password", \.services.cloudPasswordFile,
        { $0.nonEmpty },
        "A file whose first line is the password."),
      Setting(
        "cloud", "auto", "5m", \.preferences.cloudDelay,
        { try (try? flag($0)) == true ? 300 : optionalLength($0) },
        "Stores a copy this long after the last change. Off unless set."),
    ]
  }

  private static func choice<Value: Sendable>(_ choices: [String: Value])
    -> @Sendable (String) throws -> Value
  {
    { try choices[$0.lowercased()] ?! $0.json.isNot(choices.keys.sorted().listed("or")) }
  }

  package static func flag(_ text: String) throws -> Bool {
    if ["yes", "true", "on", "1"].contains(text.lowercased()) { return true }
    if ["no", "false", "off", "0"].contains(text.lowercased()) { return false }
    throw text.json.isNot("true or false (or yes or no)")
  }

  private static func optionalLength(_ text: String) throws -> Int? {
    text.isEmpty || (try? flag(text)) == false ? nil : try Length.goal(text)
  }

  private static func timeOfDay(_ text: String) throws -> Int {
    var scanner = Scanner(text)
    guard let time = scanner.timeOfDay(), scanner.isAtEnd else {
      throw text.json.isNot("a time such as 09:00")
    }
    return time
  }

  private static func template(_ text: String) throws -> String {
    _ = try Template(text, placeholders: TimerStatus.placeholders)
    return text
  }

  private static func events(_ text: String) throws -> [String] {
    let names = ["start": "start", "goal": "goalReached", "finish": "finish"]
    if let isOn = try? flag(text) { return isOn ? names.values.sorted() : [] }
    return try text.replacing(",", with: " ").words.map(choice(names))
  }

  /// These two never repeat the value, which may hold a credential.
  private static func url(_ text: String) throws -> String? {
    let rest = text.lowercased().after("https://") ?? text.lowercased().after("http://")
    guard text.isEmpty || rest?.isEmpty == false && text.words.count == 1 else {
      throw Refusal.invalid(
        "Expected an address that begins with https:// or http://, without spaces.")
    }
    return try secret(text)
  }

  private static func secret(_ text: String) throws -> String? {
    guard text.sanitized.isSame(as: text) else {
      throw Refusal.invalid("The value holds a control character.")
    }
    return text.nonEmpty
  }
}
