import Core

/// What to keep of a run that went on while the machine was asleep or off.
@nonexhaustive
public enum SleepAnswer: String, Sendable {
  /// All of it.
  case all
  /// The time before the sleep and after it, as two runs.
  case awake
  /// Only the time before the sleep.
  case before
}

extension Call<GoalTimer> {
  /// Starts the stopwatch, and ends the run before. A to-do brings its text and its tags.
  ///
  /// `finish(GoalTimer.track)` ends it.
  public static func startTracking(
    _ note: String? = nil, tags: [String]? = nil, todo: String? = nil, at time: Instant? = nil
  ) -> Call {
    onStopwatch(
      "track.start", ["note": note?.json, "tags": tags?.json, "todo": todo?.json, "at": time?.json])
  }

  /// Starts the stopwatch with the note, tags and to-do of a past run, or of the latest.
  public static func continueTracking(_ id: String? = nil, at time: Instant? = nil) -> Call {
    onStopwatch("track.continue", ["id": id?.json, "at": time?.json])
  }

  /// Corrects the stopwatch while it runs. What is not given stays as it is.
  public static func updateTracking(
    note: FieldChange<String> = .keep, tags: [String]? = nil, addTags: [String]? = nil,
    removeTags: [String]? = nil, todo: FieldChange<String> = .keep, start: Instant? = nil,
    run: String? = nil
  ) -> Call {
    onStopwatch(
      "track.update",
      [
        "note": note.argument(\.json),
        "tags": tags?.json,
        "addTags": addTags?.json,
        "removeTags": removeTags?.json,
        "todo": todo.argument(\.json),
        "start": start?.json,
        "run": run?.json,
      ])
  }

  /// Says what to keep of a run that went on through a long sleep, the latest unless one is named.
  public static func keepTracked(_ answer: SleepAnswer, sleep: String? = nil) -> Call {
    onStopwatch("track.keep", ["keep": answer.rawValue.json, "sleep": sleep?.json])
  }

  private static func onStopwatch(_ name: String, _ arguments: KeyValuePairs<String, JSON?>) -> Call
  {
    Call(command: Command(name, arguments), read: GoalTimer.init(reply:))
  }
}
