/// The fast's goals, its reminders, and the words of goal alerts. Lengths are in seconds.
struct TimerPreferences: SettingGroup {
  static let standardGoal: Int = 16 * Length.hour

  var goal: Int = standardGoal
  /// By weekday, where Monday is 0.
  var weekdayGoals: [Int: Int] = [:]
  var window: Int?
  var reminderBeforeGoal: Int?
  var remindsOfWindow: Bool = false
  /// When to remind of starting, on a day for which the plan has no time.
  var startReminder: TimeOfDay?
  /// Until when a start still belongs to the day before.
  var dayEnd = TimeOfDay(seconds: 4 * Length.hour)
  var fastSummary: String = "Fasting goal reached"
  var timerSummary: String = "{timer}: goal reached"
  var goalBody: String = "{goal}, from {start} to {end}."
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
        help: """
          The eating window, where the plan has no next start. Unless set, it is what the goal \
          leaves of 24 hours.
          """
      ) { configuration, text in
        configuration.preferences.timers.window = try Setting.optionalLength(text)
      },
      Setting(
        "fast", "day_ends", example: "04:00",
        help: "A fast that starts before this time of the morning belongs to the day before."
      ) { configuration, text in
        let time = try Setting.timeOfDay(text)
        guard time <= LocalTime.noon else { throw text.json.isNot("a time from 00:00 to 12:00") }
        configuration.preferences.timers.dayEnd = TimeOfDay(seconds: time)
      },
    ]
  }

  private static var weekdaySettings: [Setting] {
    Day.weekdays.enumerated().map { weekday, name in
      Setting(
        "fast", name, example: "18h",
        help:
          "The goal of a fast that starts on a \(name.sentenceCased) with no goal given, where there is no plan."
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
        help: """
          A daily reminder with a Start button, unless a fast is running. The plan's own times and \
          rest days come first. Off unless set.
          """
      ) { configuration, text in
        let time = Setting.isOff(text) ? nil : try Setting.timeOfDay(text)
        configuration.preferences.timers.startReminder = time.map(TimeOfDay.init(seconds:))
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
