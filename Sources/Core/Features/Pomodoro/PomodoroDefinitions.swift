/// How each ``PomodoroAction`` is written on the wire, and what a client says of its reply.
enum PomodoroDefinitions {
  static let all: [Definition] = [start, setLabel, pause, resume, skip, stop]

  private static let label: NullableParameter<String> = Parameter.name(
    "label", help: "What the work is, or null for none. It stays from round to round."
  ).nullable

  private static let todo = Parameter.todo(
    help:
      "In place of a label: the to-do to work on. That ends the stopwatch, if it is on anything else."
  )

  static let start: Definition = Definition(
    "pomodoro.start", summary: "Starts a cycle, or the next round. It ends a break early.",
    parameters: [label, todo]
  ) { arguments in
    guard !arguments.has(label) || !arguments.has(todo) else {
      throw Refusal.invalid("Give a label or a to-do, not both.")
    }
    return try PomodoroAction.start(label: arguments[label], todo: arguments[todo])
  } sentence: { reply, wording in
    let stopped = try Fast?(json: reply["stopped"]).map { " " + $0.stoppedSentence(wording) }
    return "Started. \(try standing(reply, wording))\(stopped ?? "")"
  }

  private static let newLabel: Parameter<String> = .name("label", help: "None unless given.")

  private static let setLabel: Definition = Definition(
    "pomodoro.label", summary: "Changes the label, also of the round that is running.",
    parameters: [newLabel]
  ) { arguments in
    PomodoroAction.setLabel(try arguments[newLabel])
  } sentence: { reply, wording in
    "Changed the label. \(try standing(reply, wording))"
  }

  static let pause: Definition = Definition(
    "pomodoro.pause", summary: "Pauses the round or the break. Its event is `pause`."
  ) { _ in
    PomodoroAction.pause
  } sentence: { reply, wording in
    try standing(reply, wording)
  }

  private static let resume: Definition = Definition(
    "pomodoro.resume", summary: "Resumes the round or the break. Its event is `resume`."
  ) { _ in
    PomodoroAction.resume
  } sentence: { reply, wording in
    "Resumed. \(try standing(reply, wording))"
  }

  static let skip: Definition = Definition(
    "pomodoro.skip",
    summary: "Goes on from a round to its break, or from a break to the next round."
  ) { _ in
    PomodoroAction.skip
  } sentence: { reply, wording in
    "Skipped ahead.\(try recordedWork(reply)) \(try standing(reply, wording))"
  }

  static let stop: Definition = Definition(
    "pomodoro.stop", summary: "Ends the cycle. The work so far is recorded."
  ) { _ in
    PomodoroAction.stop
  } sentence: { reply, _ in
    "Stopped the pomodoro.\(try recordedWork(reply))"
  }

  private static func standing(_ reply: ActionReply, _ wording: Wording) throws -> String {
    try PomodoroStatus(json: reply["result"]).sentence(wording)
  }

  /// A sentence to put after another, if the action cut a round short.
  private static func recordedWork(_ reply: ActionReply) throws -> String {
    guard let record = try Fast?(json: reply["record"]), record.timer == Pomodoro.workTimer else {
      return ""
    }
    return " \(Length.span(record.length)) of work is recorded (#\(record.number))."
  }
}
