extension LoggedChange {
  /// What happened, as in "started the fast, added to-do ×3".
  package var text: String {
    cause == QueuedAction.cause ? "\(textOfEvents), on the phone" : textOfEvents
  }

  private var textOfEvents: String {
    // The summary of an undo or a redo is that of the action which it took or brought back.
    let isStep = [Event.Name.undo, .redo].contains { $0.rawValue == cause }
    if isStep { return "\(cause): \(ChangeWords.text(summary: summary))" }
    let telling = tellingEvents
    // What a pomodoro's action does to its timers goes without saying.
    guard !telling.isEmpty, !cause.hasPrefix("pomodoro.") else {
      return ChangeWords.text(summary: summary)
    }

    var order: [String] = []
    var counts: [String: Int] = [:]
    for phrase in telling.map(phrase) {
      if counts[phrase] == nil { order.append(phrase) }
      counts[phrase, default: 0] += 1
    }
    let texts = order.map { phrase in
      let count = counts[phrase, default: 0]
      return count == 1 ? phrase : "\(phrase) ×\(count)"
    }
    return texts.joined(separator: ", ")
  }

  /// That a to-do was changed goes without saying if it was completed, and so does a pomodoro's
  /// new phase beside the start of its timer.
  private var tellingEvents: [Event] {
    let completed = Set(events.filter { $0.name == .todoDone }.map(\.id))
    return events.filter { event in
      event.name == .todoUpdate ? !completed.contains(event.id) : event.name != .pomodoroPhase
    }
  }

  /// An event has a record's id. The summary has the number of the one that the action named.
  private func phrase(for event: Event) -> String {
    let name = event.name.rawValue
    if name == cause, event.timer == nil { return ChangeWords.text(summary: summary) }
    if let (action, subject) = summary.halves(at: " "), subject.hasPrefix("#") {
      let named = events.first { other in other.name.rawValue == action } ?? events.first
      if event.id != nil, event.id == named?.id { return ChangeWords.text(name, about: subject) }
    }
    return ChangeWords.text(name, about: event.timer)
  }
}
