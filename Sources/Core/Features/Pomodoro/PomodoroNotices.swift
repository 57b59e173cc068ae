extension Transaction {
  /// Says what the cycle has just gone on to by itself, and what comes after that.
  mutating func announcePomodoro(after ended: Pomodoro) {
    guard let cycle = state.pomodoro else { return }
    let status = PomodoroStatus(of: cycle, in: state)
    let stop = Notice.Button("Stop", PomodoroDefinitions.stop.command())
    let summary =
      ended.phase == .work ? "\(ended.roundText.sentenceCased) is done" : "The break is over"
    let first: Notice.Button
    // Some servers draw no buttons, so the text has the command too.
    let advice: String
    switch cycle.phase {
    case .shortBreak, .longBreak:
      first = Notice.Button("Skip break", PomodoroDefinitions.skip.command())
      advice = "\"ctl pomodoro skip\" goes on at once."
    case .ready:
      first = Notice.Button("Start", PomodoroDefinitions.start.command())
      advice = "\"ctl pomodoro\" starts it."
    case .work:
      first = Notice.Button("Pause", PomodoroDefinitions.pause.command())
      advice = "\"ctl pomodoro pause\" pauses it."
    }

    var notice = Notice(
      summary: summary, body: "\(status.sentence(wording))\n\(advice)", buttons: [first, stop])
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
