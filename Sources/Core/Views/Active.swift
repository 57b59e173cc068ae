/// The `active` query.
struct ActiveQuestion: StateQuestion {
  static let query = Query(
    "active",
    summary:
      "The `status` of the running timer that ends soonest, or of the stopwatch, or else of the fast."
  ) { _ in ActiveQuestion() }

  func isQuick(in state: State) -> Bool { true }

  func answer(from state: State, at stamp: Stamp) -> StatusReport {
    StatusReport(of: state.activeTimer(at: stamp.now), in: state, at: stamp)
  }
}

extension State {
  /// One that runs on past its goal has no end, so it gives way. A paused pomodoro stays in sight.
  fileprivate func activeTimer(at now: Instant) -> GoalTimer {
    let pomodoroTimer = pomodoro?.activeTimer(in: self)
    let running = timers.filter { !$0.isFast && $0.phase == .running }
    let ahead = running.filter { $0.remaining(at: now) > 0 || $0 == pomodoroTimer }
    let soonest = ahead.min { left, right in left.remaining(at: now) < right.remaining(at: now) }
    return soonest ?? stopwatch ?? running.first ?? pomodoroTimer ?? fast
  }
}
