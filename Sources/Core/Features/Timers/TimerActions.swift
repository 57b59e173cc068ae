extension Parameter<String> {
  static let timer: Parameter = .name("timer", "Which timer; `fast` unless given.")
}

extension Arguments {
  var timer: String { get throws { try self[.timer] ?? GoalTimer.fast } }
}

extension Domain {
  static let timers: Domain = Domain(
    types: [GoalTimer.self], actions: TimerActions.all + TimerAlerts.actions,
    queries: [TimerStatus.query],
    events: ["goalReached", "goalNear", "windowClosed"], alarms: TimerAlerts.alarms,
    configure: followDefaultGoal,
    mend: mendTimers)

  /// A new default in the configuration outweighs a goal that was chosen before it.
  private static func followDefaultGoal(_ state: inout State) {
    var fast = state.fast
    let known = state[counter: "defaultGoal"]
    if state.preferences.goal != (known == 0 ? Preferences.standardGoal : known) {
      state[counter: "defaultGoal"] = state.preferences.goal
      fast.chosenGoal = nil
    }
    state.put(fast.phase == .idle ? fast.idled(defaultGoal: state.preferences.goal) : fast)
  }

  private static func mendTimers(_ state: inout State, isUndo: Bool) {
    for (old, new) in state.outcome.edits.changes(of: GoalTimer.self) {
      // A timer that finished by itself made a record that is in no step.
      if isUndo, let record = old?.record.flatMap({ state.history[$0] }), new?.record != record.id {
        state.remove(record)
      }
      guard var timer = new, timer.goalAt.map({ $0 <= state.now }) == true,
        state.isMarked(timer.mark("goal"))
      else {
        continue
      }
      timer.goalReached = true
      state.put(timer)
    }
  }
}

private enum TimerActions {
  static let goal: Parameter<Int> = .duration(
    "goal", "How long, such as 16h, 16:8 or omad. It stays the timer's goal.")
  static let startAt: Parameter<Moment> = Parameter(
    "at", .time, "When it started; now unless given.")
  static let endAt: Parameter<Moment> = Parameter("at", .time, "When it ended; now unless given.")
  static let newStart: Parameter<Moment> = Parameter("start", .time, "When it really started.")
  static let note: Parameter<String> = Parameter("note", .text, "A note for its history record.")
  static let overrun: Parameter<Bool> = Parameter(
    "overrun", .flag, "Runs on past the goal, as the fast does.")
  static let countSuspend: Parameter<Bool> = Parameter(
    "countSuspend", .flag, "With false, time asleep is not counted. It stays set.")
  static let offerUndo: Parameter<Bool> = Parameter(
    "offerUndo", .flag, "Before the goal, a notification offers to take it back.")

  static let all: [Definition] = [
    action(
      "start", aliases: ["begin"], "Starts a timer that is idle or finished.",
      [goal, startAt, overrun, countSuspend],
      "Started"
    ) {
      try $0.start(
        $1,
        .init(
          goal: $2[goal], at: $2[startAt], overrun: $2[overrun], countsSuspend: $2[countSuspend]))
    },
    action(
      "finish", aliases: ["stop"], "Ends a timer and adds it to the history.",
      [endAt, note, offerUndo], "Finished"
    ) {
      try $0.finish($1, at: $2[endAt], note: $2[note])
      if try $2[offerUndo] == true { try $0.offerToReopen($1) }
    },
    action(
      "save", "Finishes a timer if it still runs, then returns it to idle.", [endAt, note], "Saved"
    ) {
      try $0.save($1, at: $2[endAt], note: $2[note])
    },
    action(
      "reset",
      "Returns a timer to idle. A running one is discarded; a finished one stays in the history.",
      [], "Reset"
    ) { state, name, _ in
      try state.idle(name, event: "reset")
    },
    action(
      "adjust", "Corrects a timer's start or goal. Its alert moves with it.", [newStart, goal],
      "Adjusted"
    ) {
      try $0.adjust($1, start: $2[newStart], goal: $2[goal])
    },
    action(
      "toggle", "Starts a timer, finishes it if it runs, or resumes it if it is paused.",
      [goal, offerUndo], nil
    ) {
      state, name, arguments in
      switch state.timers[name]?.phase {
      case .running:
        try state.finish(name, at: nil, note: nil)
        if try arguments[offerUndo] == true { try state.offerToReopen(name) }
      case .paused: try state.resume(name)
      default: try state.start(name, .init(goal: arguments[goal]))
      }
    },
    action("pause", "Pauses a timer other than the fast.", [], "Paused") { state, name, _ in
      try state.pause(name)
    },
    action("resume", "Resumes a paused timer.", [], "Resumed") { state, name, _ in
      try state.resume(name)
    },
    Definition(
      "timer.remove", "Removes a timer other than the fast. Its history stays.", [Parameter.timer]
    ) {
      state, arguments in
      let timer = try state.otherTimer(arguments.timer, "removed")
      state.remove(timer)
      state.raise("timer.remove", timer: timer.name)
      return state.result(timer)
    } sentence: { reply, _ in
      "Removed \(try GoalTimer(reply: reply).title)."
    },
  ]

  private static func action(
    _ name: String, aliases: [String] = [], _ summary: String, _ parameters: [any Declared],
    _ verb: String?,
    apply: @escaping @Sendable (inout State, String, Arguments) throws -> Void
  ) -> Definition {
    Definition(name, aliases: aliases, summary, parameters + [Parameter.timer]) {
      state, arguments in
      try apply(&state, arguments.timer, arguments)
      return state.result(try state.timer(arguments.timer))
    } sentence: { reply, wording in
      let timer = try GoalTimer(reply: reply)
      let head = "\(verb ?? (timer.isActive ? "Started" : "Finished")) \(timer.title)"
      if let record = try Fast?(json: reply["record"]) {
        return "\(head): \(record.summary(wording))."
      }
      guard let start = timer.start else {
        return "\(head). It is idle, with a goal of \(Length.text(timer.goal))."
      }
      let elapsed = timer.elapsed(at: wording.now)
      let facts =
        "\(head): from \(wording.time(start))"
        + (elapsed > 1 ? ", \(Length.text(elapsed)) elapsed." : ".")
      guard let goalAt = timer.goalAt else {
        return "\(facts) The goal is \(Length.text(timer.goal))."
      }
      return
        "\(facts) The \(Length.text(timer.goal)) goal \(goalAt > wording.now ? "falls" : "fell") \(wording.time(goalAt))."
    }
  }
}

extension State {
  /// A timer's JSON has no name, so the reply carries it beside the result.
  mutating func result(_ timer: GoalTimer) -> JSON {
    outcome.details["timer"] = timer.name.json
    return timer.json
  }
}

extension GoalTimer {
  package init(reply: JSON) throws {
    try self.init(key: String(json: reply["timer"]), json: reply["result"])
  }
}
