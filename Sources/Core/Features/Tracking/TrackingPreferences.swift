struct TrackingPreferences: SettingGroup {
  /// In seconds. A shorter one, such as a walk to another room, counts without a question.
  var shortestQuestionedSleep = 30 * Length.minute

  static var settings: [Setting] {
    [
      Setting(
        "track", "ask_after", example: "30m",
        help:
          "How long the machine may sleep while the stopwatch runs before you are asked what to keep."
      ) { configuration, text in
        configuration.preferences.tracking.shortestQuestionedSleep = try Length.goal(text)
      }
    ]
  }
}

extension Preferences {
  var tracking: TrackingPreferences {
    get { groups[TrackingPreferences.self] }
    set { groups[TrackingPreferences.self] = newValue }
  }
}
