/// The lengths of a pomodoro's phases, in seconds, and how they follow each other.
///
/// A break of zero is left out.
struct PomodoroPreferences: SettingGroup {
  var work: Int = 25 * Length.minute
  var shortBreak: Int = 5 * Length.minute
  var longBreak: Int = 15 * Length.minute
  var rounds: Int = 4
  var startsWorkByItself: Bool = false

  func length(ofBreak phase: Pomodoro.Phase) -> Int {
    phase == .longBreak ? longBreak : shortBreak
  }

  static var settings: [Setting] {
    [
      length("work", \.work, help: "The length of a round."),
      length("break", \.shortBreak, mayBeZero: true, help: "The break after a round, or 0."),
      length(
        "long_break", \.longBreak, mayBeZero: true, help: "The break after the last round, or 0."),
      Setting("pomodoro", "rounds", example: "4", help: "The rounds before a long break.") {
        configuration, text in
        let counts = Pomodoro.roundCounts
        guard let rounds = Int(text), counts.contains(rounds) else {
          throw text.json.isNot("a number from \(counts.lowerBound) to \(counts.upperBound)")
        }
        configuration.preferences.pomodoro.rounds = rounds
      },
      Setting(
        "pomodoro", "auto", example: "no", help: "Whether work starts by itself after a break."
      ) { configuration, text in
        configuration.preferences.pomodoro.startsWorkByItself = try Setting.flag(text)
      },
    ]
  }

  private static func length(
    _ key: String, _ path: any WritableKeyPath<Self, Int> & Sendable, mayBeZero: Bool = false,
    help: String
  ) -> Setting {
    let standard = Length.text(PomodoroPreferences()[keyPath: path])
    return Setting("pomodoro", key, example: standard, help: help) { configuration, text in
      let isLeftOut = mayBeZero && Length.isZero(text)
      configuration.preferences.pomodoro[keyPath: path] = isLeftOut ? 0 : try Length.goal(text)
    }
  }
}

extension Preferences {
  var pomodoro: PomodoroPreferences {
    get { groups[PomodoroPreferences.self] }
    set { groups[PomodoroPreferences.self] = newValue }
  }
}
