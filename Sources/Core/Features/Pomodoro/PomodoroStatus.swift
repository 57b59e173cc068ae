/// A cycle with the timer of its phase, which is what the `pomodoro` actions and query return.
public struct PomodoroStatus: Sendable, Equatable {
  /// The cycle. After `pomodoro.stop`, it is as it was last.
  public private(set) var cycle: Pomodoro
  /// The timer, while a phase is running or paused.
  public private(set) var timer: GoalTimer?
  /// Whether the settings leave out the break after this round.
  private var skipsBreak: Bool = false

  package init(cycle: Pomodoro, timer: GoalTimer?) {
    self.cycle = cycle
    self.timer = timer
  }

  init(of cycle: Pomodoro, in state: State) {
    self.init(cycle: cycle, timer: cycle.activeTimer(in: state))
    let breakLength = state.preferences.pomodoro.length(ofBreak: cycle.breakAfterRound)
    skipsBreak = cycle.phase == .work && breakLength == 0
  }

  /// As in `Round 2 of 4, "Report": 25m, until 10:25. Then a break.`
  package func sentence(_ wording: Wording) -> String {
    let label = cycle.label.map { ", \($0.quoted)" } ?? ""
    guard let timer else { return "Next is \(cycle.roundText)\(label)." }

    var time = "paused with \(Length.span(timer.remaining(at: wording.now))) left"
    if let goalAt = timer.goalAt {
      time = "\(Length.text(timer.goal)), until \(wording.clock(wording.zone.local(goalAt)))"
    }
    guard cycle.phase == .work else {
      let name = cycle.phase == .longBreak ? "Long break" : "Break"
      return "\(name): \(time). Then round \(cycle.nextRound) of \(cycle.rounds)\(label)."
    }
    var next = cycle.breakAfterRound == .shortBreak ? "a break" : "the long break"
    if skipsBreak { next = "the next round" }
    return "\(cycle.roundText.sentenceCased)\(label): \(time). Then \(next)."
  }
}

extension PomodoroStatus: Fielded {
  package static let blank = PomodoroStatus(cycle: .blank, timer: nil)
  package static let fields: [Field<PomodoroStatus>] =
    Field.inlining(\.cycle) + [
      Field("timer", \.namedTimer), Field("skipsBreak", \.skipsBreak, sparse: true),
    ]

  package func validate() throws {
    try cycle.validate()
  }

  /// A timer's JSON has no name, so that comes from the cycle.
  private var namedTimer: GoalTimer? {
    get { timer }
    set {
      timer = newValue
      timer?.name = cycle.timerName ?? Pomodoro.workTimer
    }
  }
}

/// The `pomodoro` query.
struct PomodoroQuestion: StateQuestion {
  static let query: Query = Query(
    "pomodoro", summary: "The cycle with the `timer` of its phase, or null if none is going on."
  ) { _ in
    PomodoroQuestion()
  }

  func isQuick(in state: State) -> Bool { true }

  func answer(from state: State, at stamp: Stamp) -> PomodoroStatus? {
    state.pomodoro.map { PomodoroStatus(of: $0, in: state) }
  }
}
