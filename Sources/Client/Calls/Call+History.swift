import Core

extension Call<Fast> {
  /// Adds a past fast, or a past run of another timer.
  ///
  /// It takes its day's or the timer's goal unless one is given, and a new UUID unless `id` is one.
  public static func addFast(
    start: Instant, end: Instant, goal: Duration? = nil, note: String? = nil,
    timer: String? = nil, id: String? = nil
  ) -> Call {
    add(start: start, end: end, goal: goal?.json, note: note, timer: timer, id: id)
  }

  /// Adds a past fast as `addFast` does, but one that had no goal.
  public static func addFastWithoutGoal(
    start: Instant, end: Instant, note: String? = nil, timer: String? = nil, id: String? = nil
  ) -> Call {
    add(start: start, end: end, goal: JSON.null, note: note, timer: timer, id: id)
  }

  /// Adds a past run of the stopwatch. A to-do brings its text and its tags.
  public static func addTrackedRun(
    start: Instant, end: Instant, note: String? = nil, tags: [String]? = nil, todo: String? = nil
  ) -> Call {
    Call(
      "history.add",
      [
        "timer": GoalTimer.track.json,
        "start": start.json,
        "end": end.json,
        "goal": JSON.null,
        "note": note?.json,
        "tags": tags?.json,
        "todo": todo?.json,
      ])
  }

  /// Corrects a history record. What is not given stays as it is.
  public static func updateFast(
    _ id: String, start: Instant? = nil, end: Instant? = nil,
    goal: FieldChange<Duration> = .keep, note: FieldChange<String> = .keep, replaces: JSON? = nil,
    tags: [String]? = nil, addTags: [String]? = nil, removeTags: [String]? = nil,
    todo: FieldChange<String> = .keep
  ) -> Call {
    Call(
      "history.update",
      [
        "id": id.json,
        "start": start?.json,
        "end": end?.json,
        "goal": goal.argument(\.json),
        "note": note.argument(\.json),
        "replaces": replaces,
        "tags": tags?.json,
        "addTags": addTags?.json,
        "removeTags": removeTags?.json,
        "todo": todo.argument(\.json),
      ])
  }

  /// Removes a history record.
  public static func removeFast(_ id: String) -> Call {
    Call("history.remove", ["id": id.json])
  }

  private static func add(
    start: Instant, end: Instant, goal: JSON?, note: String?, timer: String?, id: String?
  ) -> Call {
    Call(
      "history.add",
      [
        "start": start.json,
        "end": end.json,
        "goal": goal,
        "note": note?.json,
        "timer": timer?.json,
        "id": id?.json,
      ])
  }
}
