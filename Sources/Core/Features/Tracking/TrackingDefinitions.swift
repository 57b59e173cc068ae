/// How each ``TrackingAction`` is written on the wire, and what a client says of its reply.
enum TrackingDefinitions {
  static let all = [start, resume, update, keep]

  private static let startAt = Parameter<Moment>(
    "at", .time, help: "When it started; now unless given.")
  private static let newStart = Parameter<Moment>("start", .time, help: "When it really started.")
  private static let answer = Parameter<Sleep.Answer>(
    "keep", .choice(Sleep.Answer.allCases.map(\.rawValue)),
    help: "All of the run, its time awake as two runs, or only its time before the sleep.")
  private static let sleep = Parameter<String>(
    "sleep", .text, help: "Its id under `/sleeps`; the latest unless given.")

  private static let start = Definition(
    "track.start",
    summary: """
      Starts the stopwatch, which is the timer `track` with no goal. The run before ends there, and \
      the reply has its `record`. `finish` ends it, and `reset` discards it.
      """,
    parameters: ActivityChanges.parametersOfNewRun + [startAt]
  ) { arguments in
    try TrackingAction.start(ActivityChanges(arguments), at: arguments[startAt])
  } sentence: { reply, wording in
    try standing(reply, wording)
  }
  .ifUnchanged { reply, wording in "Nothing changed. \(try standing(reply, wording))" }

  private static let resume = Definition(
    "track.continue",
    summary: "Starts the stopwatch with the note, tags and to-do of a past run, or of the latest.",
    parameters: [Parameter.id, startAt]
  ) { arguments in
    try TrackingAction.resume(arguments[.id], at: arguments[startAt])
  } sentence: { reply, wording in
    try standing(reply, wording)
  }

  private static let update = Definition(
    "track.update",
    summary: """
      Corrects the stopwatch while it runs. Its event is `adjust`. `history.update` corrects a past run.
      """,
    parameters: ActivityChanges.parameters + [newStart, RunAction.run]
  ) { arguments in
    try TrackingAction.update(
      ActivityChanges(arguments), start: arguments[newStart],
      run: arguments[RunAction.run]?.lowercased())
  } sentence: { reply, wording in
    try standing(reply, wording)
  }

  private static let keep = Definition(
    "track.keep", summary: "Says what to keep of a run that went on through a long sleep.",
    parameters: [answer.required, sleep]
  ) { arguments in
    try TrackingAction.keep(arguments.require(answer), sleep: arguments[sleep])
  } sentence: { reply, wording in
    guard let record = try Fast?(json: reply["record"]) else { return "The time asleep counts." }
    let kept = "Kept \(record.activity.title) up to the sleep: \(record.summary(wording))."
    let timer = try reply.timer
    if timer.isActive { return "\(kept) \(timer.trackingSentence(wording))" }
    return reply.request["keep"] == Sleep.Answer.awake.json
      ? "\(kept) Any time after the sleep is a run of its own." : kept
  }

  static func keepCommand(_ chosen: Sleep.Answer, of asked: Sleep) -> Command {
    keep.command(answer.given(chosen), sleep.given(asked.id))
  }

  private static func standing(_ reply: ActionReply, _ wording: Wording) throws -> String {
    let ended = try Fast?(json: reply["record"])?.stoppedSentence(wording)
    return [ended, try reply.timer.trackingSentence(wording)].compactMap(\.self).joined(
      separator: " ")
  }
}

extension GoalTimer {
  /// As in `Tracking "Write the report" +acme since today 09:00, for 25m.`
  package func trackingSentence(_ wording: Wording) -> String {
    let since = startMoment.map { start in " since \(wording.time(start))" } ?? ""
    // A second may pass between a start and its sentence, which is not worth telling.
    let seconds = elapsed(at: wording.now)
    let length = seconds > 1 ? ", for \(Length.span(seconds))" : ""
    return "Tracking \(activity.title)\(since)\(length)."
  }
}

extension Fast {
  /// As in `Stopped "Mail": 25m, today 09:00 to today 09:25 (#3).`
  func stoppedSentence(_ wording: Wording) -> String {
    "Stopped \(activity.title): \(summary(wording))."
  }
}
