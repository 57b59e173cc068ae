/// Tracking time: the stopwatch, and the question after it has run through a long sleep.
///
/// Its runs are in the history, and `Views/Timesheet.swift` adds them up.
enum TrackingFeature: StoreFeature {
  static let kinds: [any Record.Type] = [Sleep.self]
  static var actions: [Definition] { TrackingDefinitions.all }
  static var settings: [Setting] { TrackingPreferences.settings }
  static let phrases: KeyValuePairs<String, String> = [
    "track.start": "started tracking",
    "track.continue": "went on tracking",
    "track.update": "corrected the stopwatch",
    "track.keep": "said what to keep of a sleep",
    "track.sleep": "the stopwatch ran through a sleep",
  ]
  static let events = [
    EventDefinition(
      .trackSleep,
      when: "the stopwatch has run through a sleep of `ask_after` under `[track]`, or longer",
      carrying: .init("id", "its key under `/sleeps`")),
    EventDefinition(.trackKeep, when: "the user says what to keep of that"),
  ]

  static func didResume(afterSeconds secondsAsleep: Int, in transaction: inout Transaction) {
    transaction.askAboutSleep(ofSeconds: secondsAsleep)
  }

  static func respond(in transaction: inout Transaction) {
    transaction.dropAnsweredSleeps()
  }
}

extension Event.Name {
  static let trackSleep = Self(rawValue: "track.sleep")
  static let trackKeep = Self(rawValue: "track.keep")
}
