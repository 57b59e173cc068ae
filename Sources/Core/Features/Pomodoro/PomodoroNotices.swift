extension Transaction {
  /// Says what the cycle has just gone on to by itself, and what comes after that.
  mutating func announcePomodoro(after ended: Pomodoro) {
    guard let cycle = state.pomodoro else { return }
    let status = PomodoroStatus(of: cycle, in: state)
    let stop = Notice.Button("Stop", PomodoroDefinitions.stop.command())
    let summary =
      ended.phase == .work ? "\(ended.roundText.sentenceCased) is done" : "The break is over"
    let (label, action, purpose) =
      switch cycle.phase {
      case .shortBreak, .longBreak: ("Skip break", PomodoroDefinitions.skip, "goes on at once")
      case .ready: ("Start", PomodoroDefinitions.start, "starts it")
      case .work: ("Pause", PomodoroDefinitions.pause, "pauses it")
      }

    var notice = Notice(
      summary: summary, body: status.sentence(wording), hints: [.action(action.name, purpose)],
      buttons: [Notice.Button(label, action.command()), stop])
    notice.topic = Pomodoro.kind
    notice.quotesRecords = cycle.label != nil
    // It would be in the way of the work that has begun.
    notice.stays = cycle.phase != .work
    var pointers = [Pomodoro.pointer(toKey: Layout.singleKey)]
    if let name = cycle.timerName {
      pointers.append(Pointer(steps: [GoalTimer.kind, name, "phase"]))
    }
    post(notice, whileUnchanged: pointers)
  }
}
