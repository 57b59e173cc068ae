/// Rounds of work with breaks between them.
enum PomodoroFeature: StoreFeature {
  static let kinds: [any Record.Type] = [Pomodoro.self]
  static var actions: [Definition] { PomodoroDefinitions.all }
  static var queries: [Query] { [PomodoroQuestion.query] }
  static var settings: [Setting] { PomodoroPreferences.settings }
  static let phrases: KeyValuePairs<String, String> = [
    "pomodoro.start": "started a pomodoro round",
    "pomodoro.label": "changed the pomodoro's label",
    "pomodoro.pause": "paused {}",
    "pomodoro.resume": "resumed {}",
    "pomodoro.skip": "skipped ahead in the pomodoro",
    "pomodoro.stop": "stopped the pomodoro",
    "pomodoro.phase": "the next phase began",
    "pomodoro.lapse": "the pomodoro lapsed",
  ]

  static func alarms(in state: State, zone: Zone) -> [Alarm] {
    PomodoroAlert.alarms(in: state)
  }

  static func didRevert(_ reversion: inout Reversion, in transaction: inout Transaction) throws {
    try transaction.settlePomodoro(after: reversion)
  }

  static func respond(in transaction: inout Transaction) throws {
    try transaction.followPomodoroTimers()
  }

  static func keepBooks(in transaction: inout Transaction) {
    transaction.raisePhaseEvent()
  }
}

extension Event.Name {
  static let pomodoroStart: Self = Self(rawValue: "pomodoro.start")
  static let pomodoroLabel: Self = Self(rawValue: "pomodoro.label")
  static let pomodoroSkip: Self = Self(rawValue: "pomodoro.skip")
  static let pomodoroStop: Self = Self(rawValue: "pomodoro.stop")
  package static let pomodoroPhase: Self = Self(rawValue: "pomodoro.phase")
}

extension PomodoroFeature {
  static let events = [
    EventDefinition(.pomodoroStart, when: "`pomodoro.start` begins a round"),
    EventDefinition(.pomodoroLabel, when: "the cycle's label changes"),
    EventDefinition(.pomodoroSkip, when: "`pomodoro.skip` cuts a phase short"),
    EventDefinition(.pomodoroStop, when: "`pomodoro.stop` ends the cycle"),
    EventDefinition(
      .pomodoroPhase,
      when:
        "the cycle begins, moves to another phase or round, or ends, whatever the cause: also a cancel, an undo or a wipe",
      carrying: .phase, .phaseTimer, about: Pomodoro.self),
  ]
}
