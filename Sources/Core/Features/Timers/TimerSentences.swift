/// What a client says of the reply to an action on a timer.
enum TimerSentences {
  /// As in "Started the fast: from today 20:00. The 16h goal falls tomorrow 12:00."
  static func plain(_ verb: String, _ reply: ActionReply, _ wording: Wording) throws -> String {
    let timer = try reply.timer
    guard timer.hasGoal else { return try ofStopwatch(verb, reply, wording) }
    let opening = "\(verb) \(timer.title)"
    let goal = Length.text(timer.goal)
    if let record = try Fast?(json: reply["record"]) {
      return "\(opening): \(record.summary(wording))."
    }
    guard let start = timer.startMoment else {
      return "\(opening). It is idle, with a goal of \(goal)."
    }

    var run = "\(opening): from \(wording.time(start))"
    if let end = timer.end {
      let offset = try Int?(json: reply["endOffset"])
      run += " to \(wording.time(Moment(end, offset: offset)))"
    }
    // A second may pass between a start and its sentence, which is not worth telling.
    let elapsed = timer.elapsed(at: wording.now)
    if elapsed > 1 { run += ", \(Length.span(elapsed)) elapsed" }
    guard let goalAt = timer.goalAt else { return "\(run). The goal is \(goal)." }
    let falls = goalAt > wording.now ? "falls" : "fell"
    return "\(run). The \(goal) goal \(falls) \(wording.time(goalAt))."
  }

  private static func ofStopwatch(_ verb: String, _ reply: ActionReply, _ wording: Wording) throws
    -> String
  {
    if let record = try Fast?(json: reply["record"]) { return record.stoppedSentence(wording) }
    let timer = try reply.timer
    if timer.isActive { return timer.trackingSentence(wording) }
    let start = timer.startMoment.map { start in ": from \(wording.time(start))" } ?? ""
    return "\(verb) \(timer.title)\(start)."
  }

  static func toggled(_ reply: ActionReply, _ wording: Wording) throws -> String {
    guard try reply.timer.isActive else { return try plain("Finished", reply, wording) }
    let wasPaused = try earlierTimer(in: reply)?.phase == .paused
    return try plain(wasPaused ? "Resumed" : "Started", reply, wording)
  }

  static func reset(_ reply: ActionReply, _ wording: Wording) throws -> String {
    guard let old = try earlierTimer(in: reply), let start = old.startMoment else {
      return try plain("Reset", reply, wording)
    }
    guard old.isActive else {
      return "\(old.subject) had finished, so it stays in the history, and the timer is idle again."
    }
    return "Discarded \(old.title) from \(wording.time(start)), so it is not recorded."
  }

  static func hints(afterReset reply: ActionReply) throws -> [Hint] {
    guard let old = try earlierTimer(in: reply), old.start != nil else { return [] }
    return [old.isActive ? .undo("brings it back") : .action("history.remove", "removes a record")]
  }

  static func hints(afterGoalSet reply: ActionReply) throws -> [Hint] {
    let timer = try reply.timer
    guard timer.isActive, let lastingGoal = timer.chosenGoal, timer.goal != lastingGoal else {
      return []
    }
    return [timer.hint("adjust", "changes that", goal: lastingGoal)]
  }

  static func goalSet(_ reply: ActionReply, _ wording: Wording) throws -> String {
    let timer = try reply.timer
    let lastingGoal = timer.chosenGoal ?? timer.goal
    let goal = Length.text(lastingGoal)
    let opening = "The goal of \(timer.title) is \(goal) from now on."
    guard timer.isActive else { return opening }
    guard timer.goal == lastingGoal else {
      return "\(opening) The one that is running keeps its \(Length.text(timer.goal))."
    }
    guard let goalAt = timer.goalAt else { return opening }
    let falls = goalAt > wording.now ? "falls" : "fell"
    return "\(opening) For the one that is running it \(falls) \(wording.time(goalAt))."
  }

  private static func earlierTimer(in reply: ActionReply) throws -> GoalTimer? {
    guard !reply["before"].isNull else { return nil }
    return try GoalTimer(key: reply.timer.name, json: reply["before"])
  }
}
