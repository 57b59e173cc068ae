extension Parameter<String> {
  static let timer: Parameter = .name("timer", help: "Which timer; `fast` unless given.")
}

extension Arguments {
  /// The name of the timer that is meant.
  var timer: String {
    get throws { try self[.timer] ?? GoalTimer.fast }
  }
}

/// How each ``TimerAction`` is written on the wire, and what a client says of its reply.
enum TimerDefinitions {
  static let all: [Definition] = [
    start, finish, save, reset, adjust, setGoal, toggle, pause, resume, remove, snooze, reopen,
  ]

  // MARK: Parameters

  private static let goal: Parameter<Int> = .duration(
    "goal", help: "How long, such as 16h, 16:8 or omad. It stays the timer's goal.")
  private static let keep: Parameter<Bool> = Parameter(
    "keep", .flag, help: "With false, the goal is for this run only.")
  private static let startAt: Parameter<Moment> = Parameter(
    "at", .time, help: "When it started; now unless given.")
  private static let endAt: Parameter<Moment> = Parameter(
    "at", .time, help: "When it ended; now unless given.")
  private static let newStart: Parameter<Moment> = Parameter(
    "start", .time, help: "When it really started.")
  private static let note: Parameter<String> = Parameter(
    "note", .text, help: "A note for its history record.")
  private static let overrun: Parameter<Bool> = Parameter(
    "overrun", .flag, help: "Runs on past the goal, as the fast does.")
  private static let countSuspend: Parameter<Bool> = Parameter(
    "countSuspend", .flag, help: "With false, time asleep is not counted. It stays set.")
  private static let offerUndo: Parameter<Bool> = Parameter(
    "offerUndo", .flag, help: "Before the goal, a notification offers to take it back.")

  // MARK: Actions

  static let start: Definition = Definition(
    "start", aliases: ["begin"], summary: "Starts a timer that is idle or finished.",
    parameters: [goal, keep, startAt, overrun, countSuspend, Parameter.timer]
  ) { arguments in
    let options = TimerAction.StartOptions(
      goal: try arguments[goal], keepsGoal: try arguments[keep] ?? true, at: try arguments[startAt],
      overrun: try arguments[overrun],
      countsSuspend: try arguments[countSuspend])
    return TimerAction.start(try arguments.timer, options)
  } sentence: { reply, wording in
    try TimerSentences.plain("Started", reply, wording)
  }

  static let finish: Definition = Definition(
    "finish", aliases: ["stop"], summary: "Ends a timer and adds it to the history.",
    parameters: [endAt, note, offerUndo, Parameter.timer, RunAction.run]
  ) { arguments in
    let action = try TimerAction.finish(
      arguments.timer, ending(in: arguments), offersUndo: arguments.isSet(offerUndo))
    return try RunAction(action, arguments)
  } sentence: { reply, wording in
    try TimerSentences.plain("Finished", reply, wording)
  }

  private static let save: Definition = Definition(
    "save", summary: "Finishes a timer if it still runs, then returns it to idle.",
    parameters: [endAt, note, Parameter.timer, RunAction.run]
  ) { arguments in
    try RunAction(.save(arguments.timer, ending(in: arguments)), arguments)
  } sentence: { reply, wording in
    try TimerSentences.plain("Saved", reply, wording)
  }
  .ifUnchanged { reply, _ in "Nothing changed: \(try reply.timer.title) is idle." }

  private static let reset: Definition = Definition(
    "reset",
    summary: """
      Returns a timer to idle. A running one is discarded; a finished one stays in the history.
      """,
    parameters: [Parameter.timer, RunAction.run]
  ) { arguments in
    try RunAction(.reset(arguments.timer), arguments)
  } sentence: { reply, wording in
    try TimerSentences.reset(reply, wording)
  }
  .suggesting(TimerSentences.hints(afterReset:))
  .ifUnchanged { reply, _ in "Nothing changed: \(try reply.timer.title) is not running." }

  private static let adjust: Definition = Definition(
    "adjust", summary: "Corrects a timer's start or goal. Its alert moves with it.",
    parameters: [newStart, goal, keep, Parameter.timer, RunAction.run]
  ) { arguments in
    let name = try arguments.timer
    let adjustment = try TimerAction.Adjustment(
      start: arguments[newStart], goal: arguments[goal], keepsGoal: arguments[keep] ?? true)
    return try RunAction(.adjust(name, adjustment), arguments)
  } sentence: { reply, wording in
    try TimerSentences.plain("Adjusted", reply, wording)
  }

  private static let setGoal: Definition = Definition(
    "goal.set",
    summary: "Sets a timer's lasting goal. A run in progress follows, unless it has its own.",
    parameters: [goal.required, Parameter.timer]
  ) { arguments in
    try TimerAction.setGoal(arguments.timer, arguments.require(goal))
  } sentence: { reply, wording in
    try TimerSentences.goalSet(reply, wording)
  }
  .suggesting(TimerSentences.hints(afterGoalSet:))
  .ifUnchanged { _, _ in "Nothing changed: that already was the lasting goal." }

  private static let toggle: Definition = Definition(
    "toggle", summary: "Starts a timer, finishes it if it runs, or resumes it if it is paused.",
    parameters: [goal, offerUndo, Parameter.timer]
  ) { arguments in
    try TimerAction.toggle(
      arguments.timer, goal: arguments[goal], offersUndo: arguments.isSet(offerUndo))
  } sentence: { reply, wording in
    try TimerSentences.toggled(reply, wording)
  }

  private static let pause: Definition = Definition(
    "pause", summary: "Pauses a timer other than the fast.", parameters: [Parameter.timer]
  ) { arguments in
    try TimerAction.pause(arguments.timer)
  } sentence: { reply, wording in
    try TimerSentences.plain("Paused", reply, wording)
  }

  private static let resume: Definition = Definition(
    "resume", summary: "Resumes a paused timer.", parameters: [Parameter.timer]
  ) { arguments in
    try TimerAction.resume(arguments.timer)
  } sentence: { reply, wording in
    try TimerSentences.plain("Resumed", reply, wording)
  }

  private static let remove: Definition = Definition(
    "timer.remove", summary: "Removes a timer other than the fast. Its history stays.",
    parameters: [Parameter.timer]
  ) { arguments in
    try TimerAction.remove(arguments.timer)
  } sentence: { reply, _ in
    "Removed \(try reply.timer.title)."
  }

  /// Alerts that release 1 has stored call it by this name.
  static let snooze: Definition = .button("timer.extend", parameters: [Parameter.timer]) {
    arguments in try TimerAction.snooze(arguments.timer)
  }

  static let reopen: Definition = .button("timer.reopen", parameters: [Parameter.timer]) {
    arguments in try TimerAction.reopen(arguments.timer)
  }

  private static func ending(in arguments: Arguments) throws -> TimerAction.Ending {
    TimerAction.Ending(at: try arguments[endAt], note: try arguments[note])
  }
}
