import Core

/// How something stands, in one word. Bars style by the raw values, so those never change.
enum Mood: String {
  case idle
  case running
  case paused
  /// A timer runs on past its goal.
  case reached
  case finished
  /// No fast runs, and the plan has none for today.
  case rest
  /// These three are a pomodoro's phases.
  case work
  case shortBreak = "break"
  case longBreak = "long-break"
  /// The stopwatch runs.
  case tracking
  /// A to-do is overdue.
  case overdue
  /// The weather is old, or its last refresh failed.
  case stale
  case offline

  init(of phase: Pomodoro.Phase) {
    switch phase {
    case .work: self = .work
    case .shortBreak: self = .shortBreak
    case .longBreak: self = .longBreak
    case .ready: self = .idle
    }
  }

  init(of status: TimerStatus, at now: Instant) {
    switch status.stage(at: now) {
    case .idle: self = .idle
    case .running: self = .running
    case .paused: self = .paused
    case .reached: self = .reached
    case .finished: self = .finished
    }
  }
}
