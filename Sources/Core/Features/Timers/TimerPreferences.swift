/// The fast's goals, its reminders, and the words of goal alerts. Lengths are in seconds.
struct TimerPreferences: SettingGroup {
  static let standardGoal: Int = 16 * Length.hour

  var goal: Int = standardGoal
  /// By weekday, where Monday is 0.
  var weekdayGoals: [Int: Int] = [:]
  var window: Int?
  var reminderBeforeGoal: Int?
  var remindsOfWindow: Bool = false
  /// When to remind of starting, in seconds after midnight.
  var startReminder: Int?
  var fastSummary: String = "Fasting goal reached"
  var timerSummary: String = "{timer}: goal reached"
  var goalBody: String = "{goal}, from {start} to {end}."

  /// The goal of a fast that starts on a day, if that weekday has its own.
  func goal(on day: Day) -> Int? {
    weekdayGoals[day.weekday]
  }
}

extension Preferences {
  var timers: TimerPreferences {
    get { groups[TimerPreferences.self] }
    set { groups[TimerPreferences.self] = newValue }
  }
}

extension TimerPreferences {
  static var settings: [Setting] { goalSettings + weekdaySettings + reminderSettings + alertTexts }

  private static var goalSettings: [Setting] {
    [
      Setting(
        "fast", "goal", example: "16h",
        help: "The default goal. A goal given to start or adjust replaces it until this changes."
      ) { configuration, text in
        configuration.preferences.timers.goal = try Length.goal(text)
      },
      Setting(
        "fast", "window", example: "8h",
        help: "The eating window. Unless set, it is what the goal leaves of 24 hours."
      ) { configuration, text in
        configuration.preferences.timers.window = try Setting.optionalLength(text)
      },
    ]
  }

  private static var weekdaySettings: [Setting] {
    Day.weekdays.enumerated().map { weekday, name in
      Setting(
        "fast", name, example: "18h",
        help: "The goal of a fast that starts on a \(name.sentenceCased) with no goal given."
      ) { configuration, text in
        configuration.preferences.timers.weekdayGoals[weekday] = try Setting.optionalLength(text)
      }
    }
  }

  private static var reminderSettings: [Setting] {
    [
      Setting(
        "reminders", "before_goal", example: "1h",
        help: "A reminder this long before the fast's goal. Off unless set."
      ) { configuration, text in
        configuration.preferences.timers.reminderBeforeGoal = try Setting.optionalLength(text)
      },
      Setting(
        "reminders", "window", example: "no", help: "A reminder when the eating window ends."
      ) { configuration, text in
        configuration.preferences.timers.remindsOfWindow = try Setting.flag(text)
      },
      Setting(
        "reminders", "start", example: "20:00",
        help: "A daily reminder with a Start button, unless a fast is running. Off unless set."
      ) { configuration, text in
        let time = Setting.isOff(text) ? nil : try Setting.timeOfDay(text)
        configuration.preferences.timers.startReminder = time
      },
    ]
  }

  private static var alertTexts: [Setting] {
    let standard = TimerPreferences()
    return [
      Setting(
        "notifications", "summary", example: standard.fastSummary,
        help: "The title of the fast's goal alert. It takes the placeholders of a timer's bar."
      ) { configuration, text in
        configuration.preferences.timers.fastSummary = try template(text)
      },
      Setting(
        "notifications", "timer_summary", example: standard.timerSummary,
        help: "The title for other timers."
      ) { configuration, text in
        configuration.preferences.timers.timerSummary = try template(text)
      },
      Setting(
        "notifications", "body", example: standard.goalBody,
        help:
          "The text of a goal alert. Only the standard one is followed by the command to finish."
      ) { configuration, text in
        configuration.preferences.timers.goalBody = try template(text)
      },
    ]
  }

  /// Refuses an unknown placeholder now, so that it cannot spoil an alert later.
  private static func template(_ text: String) throws -> String {
    _ = try Template(text, placeholders: TimerStatus.placeholders)
    return text
  }
}
