/// The life of a timer. Each step raises its own event, so that every way of asking for it does.
extension State {
  struct StartOptions {
    var goal: Int?
    var at: Moment?
    var overrun: Bool?
    var countsSuspend: Bool?
  }

  mutating func start(_ name: String, _ options: StartOptions) throws {
    guard let old = timers[name] ?? options.goal.map({ GoalTimer(name: name, goal: $0) }) else {
      throw Refusal.invalid(
        "There is no timer \(name.quoted), and a new one needs a goal.\(timers.map(\.name).suggestion(for: name))"
      )
    }
    guard !old.isActive else {
      throw Refusal(
        .alreadyRunning,
        "\(old.isFast ? "The fast" : name.quoted) is already \(old.phase.rawValue). Use finish, reset or adjust."
      )
    }
    guard !old.isFast || options.overrun != false && options.countsSuspend != false else {
      throw Refusal.invalid("The fast always runs on past its goal and counts through suspend.")
    }
    let (start, offset) = try past(options.at, "start")
    if old.isFast, options.at != nil { try refuseOverlap(start, .distantFuture) }
    var timer = old.idled(defaultGoal: preferences.goal)
    let weekdayGoal =
      old.isFast ? preferences.weekdayGoals[LocalTime(start, offset: offset).day.weekday] : nil
    timer.goal = options.goal ?? weekdayGoal ?? timer.goal
    timer.chosenGoal = options.goal ?? timer.chosenGoal
    (timer.phase, timer.start, timer.startOffset, timer.run) = (
      .running, start, offset, stamp.nextID()
    )
    timer.overrun = !timer.isFast && options.overrun == true
    timer.skipsSuspend = options.countsSuspend.map { !$0 } ?? timer.skipsSuspend
    put(timer)
    raise("start", timer: name)
  }

  mutating func finish(_ name: String, at moment: Moment?, note: String?) throws {
    var timer = try timer(name)
    guard timer.isActive, let start = timer.start, let run = timer.run else {
      throw notRunning(timer)
    }
    var (end, offset) = try past(moment, "end")
    // After the clock has stepped back, the timer must still be able to finish.
    if moment == nil { end = max(end, start) }
    let paused = timer.paused + max(0, end - (timer.pausedAt ?? end))
    let record = Fast(
      id: run, number: history[run]?.number ?? 0, timer: name, start: start, end: end,
      goal: timer.goal,
      note: note?.trimmed.nonEmpty,
      startOffset: timer.startOffset, endOffset: offset, paused: min(paused, max(0, end - start)))
    try record.validate()
    if record.number == 0 { try insert(record) } else { put(record) }
    (timer.phase, timer.record, timer.pausedAt) = (.finished, run, nil)
    timer.follow(record)
    put(timer)
    outcome.details["record"] = history[run].json
    raise("finish", timer: name)
  }

  mutating func save(_ name: String, at moment: Moment?, note: String?) throws {
    let timer = try timer(name)
    if timer.isActive {
      try finish(name, at: moment, note: note)
    } else if let record = timer.record.flatMap({ history[$0] }) {
      outcome.details["record"] = try correct(record, end: moment, note: note.map { $0 }).json
    } else if moment != nil || note != nil {
      throw notRunning(timer)
    }
    try idle(name, event: "save")
  }

  mutating func idle(_ name: String, event: String) throws {
    put(try timer(name).idled(defaultGoal: preferences.goal))
    raise(event, timer: name)
  }

  mutating func adjust(_ name: String, start: Moment?, goal: Int?, keepsGoal: Bool = true) throws {
    guard start != nil || goal != nil else {
      throw Refusal.invalid("adjust needs a start or a goal.")
    }
    if let record = try timer(name).record.flatMap({ history[$0] }) {
      try correct(record, start: start, goal: goal.map { $0 })
    }
    var timer = try timer(name)
    if let start, timer.phase != .finished {
      guard let old = timer.start else { throw notRunning(timer) }
      (timer.start, timer.startOffset) = try past(start, "start")
      if timer.isFast {
        try refuseOverlap(start.instant, .distantFuture, allowing: (old, .distantFuture))
      }
    }
    timer.goal = goal ?? timer.goal
    if keepsGoal { timer.chosenGoal = goal ?? timer.chosenGoal }
    if timer.isActive, timer.remaining(at: now) > 0 { timer.goalReached = false }
    put(timer)
    raise("adjust", timer: name)
  }

  mutating func pause(_ name: String) throws {
    var timer = try otherTimer(name, "paused")
    guard timer.phase == .running else { throw notRunning(timer) }
    (timer.phase, timer.pausedAt) = (.paused, now)
    put(timer)
    raise("pause", timer: name)
  }

  mutating func resume(_ name: String) throws {
    var timer = try otherTimer(name, "paused")
    guard timer.phase != .running else {
      throw Refusal(.alreadyRunning, "\(name.quoted) is already running.")
    }
    guard let pausedAt = timer.pausedAt else { throw notRunning(timer) }
    (timer.phase, timer.pausedAt, timer.paused) = (
      .running, nil, timer.paused + max(0, now - pausedAt)
    )
    put(timer)
    raise("resume", timer: name)
  }

  /// Takes back a finish, as long as nothing has been started since.
  mutating func reopen(_ name: String) throws {
    var timer = try timer(name)
    guard let record = timer.record.flatMap({ history[$0] }) else { throw notRunning(timer) }
    remove(record)
    (timer.phase, timer.end, timer.record) = (.running, nil, nil)
    put(timer)
    raise("undo")
  }

  func otherTimer(_ name: String, _ verb: String) throws -> GoalTimer {
    guard name != GoalTimer.fast else {
      throw Refusal.invalid("The fast cannot be \(verb). Name another timer, as in timer=tea.")
    }
    return try timer(name)
  }

  /// A time that must not lie ahead, with its offset. No time means now.
  func past(_ moment: Moment?, _ name: String) throws -> (instant: Instant, offset: Int) {
    let instant = moment?.instant ?? now
    guard instant <= now else {
      throw Refusal.invalid("The \(name), \(moment?.description ?? ""), is in the future.")
    }
    return (instant, moment?.offset ?? stamp.zone.offset(instant))
  }

  func notRunning(_ timer: GoalTimer) -> Refusal {
    let cure = timer.phase == .paused ? "Use resume." : "Use start."
    return Refusal(
      .notRunning,
      "\(timer.isFast ? "The fast" : timer.name.quoted) is \(timer.phase.rawValue), not running. \(cure)"
    )
  }
}

extension Instant {
  static let distantFuture: Instant = Instant(seconds: .max)
}
