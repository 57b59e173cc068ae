import Core

// A call with a `run` is for that `GoalTimer.run`, and is refused if the timer has another.
extension Call<GoalTimer> {
  /// Starts a timer, now or at an earlier time.
  ///
  /// The goal stays the timer's goal. With `overrun` it runs on past the goal, as the fast does.
  /// With `countSuspend` false, time asleep is not counted, and that stays set too.
  public static func start(
    _ timer: String = GoalTimer.fast, goal: Duration? = nil, at: Instant? = nil,
    overrun: Bool? = nil, countSuspend: Bool? = nil
  ) -> Call {
    onTimer(
      "start",
      [
        "timer": timer.json,
        "goal": goal?.json,
        "at": at?.json,
        "overrun": overrun?.json,
        "countSuspend": countSuspend?.json,
      ])
  }

  /// Ends a timer and adds it to the history.
  ///
  /// With `offerUndo`, if the goal is not reached, a notification offers to take it back.
  public static func finish(
    _ timer: String = GoalTimer.fast, at: Instant? = nil, note: String? = nil,
    offerUndo: Bool? = nil, run: String? = nil
  ) -> Call {
    onTimer(
      "finish",
      [
        "timer": timer.json, "at": at?.json, "note": note?.json, "offerUndo": offerUndo?.json,
        "run": run?.json,
      ])
  }

  /// Corrects a timer's start or goal.
  public static func adjust(
    _ timer: String = GoalTimer.fast, start: Instant? = nil, goal: Duration? = nil,
    run: String? = nil
  ) -> Call {
    onTimer(
      "adjust", ["timer": timer.json, "start": start?.json, "goal": goal?.json, "run": run?.json])
  }

  /// Starts a timer as `start` does, with a goal that is for this run only.
  public static func start(
    _ timer: String = GoalTimer.fast, goalForThisRun goal: Duration, at: Instant? = nil
  ) -> Call {
    onTimer("start", ["timer": timer.json, "goal": goal.json, "keep": false, "at": at?.json])
  }

  /// Corrects a run as `adjust` does, and leaves the lasting goal alone.
  public static func adjust(
    _ timer: String = GoalTimer.fast, start: Instant? = nil, goalForThisRun goal: Duration,
    run: String? = nil
  ) -> Call {
    onTimer(
      "adjust",
      [
        "timer": timer.json, "start": start?.json, "goal": goal.json, "keep": false,
        "run": run?.json,
      ])
  }

  /// Sets a timer's lasting goal. A run in progress follows, unless it has a goal of its own.
  public static func setGoal(_ goal: Duration, of timer: String = GoalTimer.fast) -> Call {
    onTimer("goal.set", ["timer": timer.json, "goal": goal.json])
  }

  /// Finishes a timer if it still runs, then returns it to idle.
  public static func save(
    _ timer: String = GoalTimer.fast, at: Instant? = nil, note: String? = nil, run: String? = nil
  ) -> Call {
    onTimer("save", ["timer": timer.json, "at": at?.json, "note": note?.json, "run": run?.json])
  }

  /// Returns a timer to idle, discarding a run that has not finished.
  public static func reset(_ timer: String = GoalTimer.fast, run: String? = nil) -> Call {
    onTimer("reset", ["timer": timer.json, "run": run?.json])
  }

  /// Starts a timer, finishes it if it runs, or resumes it if it is paused.
  ///
  /// `goal` applies if it starts, and `offerUndo` if it finishes.
  public static func toggle(
    _ timer: String = GoalTimer.fast, goal: Duration? = nil, offerUndo: Bool? = nil
  ) -> Call {
    onTimer("toggle", ["timer": timer.json, "goal": goal?.json, "offerUndo": offerUndo?.json])
  }

  /// Pauses a timer other than the fast.
  public static func pause(_ timer: String) -> Call {
    onTimer("pause", ["timer": timer.json])
  }

  /// Resumes a paused timer.
  public static func resume(_ timer: String) -> Call {
    onTimer("resume", ["timer": timer.json])
  }

  /// Removes a timer other than the fast. Its history stays.
  public static func removeTimer(_ timer: String) -> Call {
    onTimer("timer.remove", ["timer": timer.json])
  }

  /// Begins to tell friends where a timer stands. Its `sharingStatus` later says how that went.
  public static func share(_ timer: String = GoalTimer.fast) -> Call {
    onTimer("share", ["timer": timer.json])
  }

  /// A timer's JSON has no name, so the reply carries it beside the result.
  private static func onTimer(_ name: String, _ arguments: KeyValuePairs<String, JSON?>) -> Call {
    Call(command: Command(name, arguments)) { reply in try GoalTimer(reply: reply) }
  }
}
