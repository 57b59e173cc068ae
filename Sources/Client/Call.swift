import Core

/// An action with the type of its result, such as `.start(goal: .seconds(16 * 3600))`.
public struct Call<Value: Sendable>: Sendable {
  /// The action as it goes over the wire, which is what a batch takes.
  public let command: Command
  let read: @Sendable (JSON) throws -> Value
}

extension Call<JSON> {
  /// Any action, with its result as JSON.
  public static func command(_ command: Command) -> Call { Call(command: command) { $0["result"] } }
  /// Takes back the latest action.
  public static var undo: Call { command(Command("undo")) }
  /// Brings back what undo took.
  public static var redo: Call { command(Command("redo")) }
}

extension Call<GoalTimer> {
  /// Starts a timer, now or at an earlier time.
  public static func start(
    _ timer: String = GoalTimer.fast, goal: Duration? = nil, at: Instant? = nil
  ) -> Call {
    Call("start", ["timer": timer.json, "goal": goal?.json, "at": at?.json])
  }

  /// Ends a timer and adds it to the history.
  public static func finish(
    _ timer: String = GoalTimer.fast, at: Instant? = nil, note: String? = nil
  ) -> Call {
    Call("finish", ["timer": timer.json, "at": at?.json, "note": note?.json])
  }

  /// Corrects a timer's start or goal.
  public static func adjust(
    _ timer: String = GoalTimer.fast, start: Instant? = nil, goal: Duration? = nil
  ) -> Call {
    Call("adjust", ["timer": timer.json, "start": start?.json, "goal": goal?.json])
  }

  /// Finishes a timer if it still runs, then returns it to idle.
  public static func save(_ timer: String = GoalTimer.fast) -> Call {
    Call("save", ["timer": timer.json])
  }
  /// Returns a timer to idle, discarding a run that has not finished.
  public static func reset(_ timer: String = GoalTimer.fast) -> Call {
    Call("reset", ["timer": timer.json])
  }
  /// Starts a timer, or finishes it if it runs.
  public static func toggle(_ timer: String = GoalTimer.fast) -> Call {
    Call("toggle", ["timer": timer.json])
  }
  /// Pauses a timer other than the fast.
  public static func pause(_ timer: String) -> Call { Call("pause", ["timer": timer.json]) }
  /// Resumes a paused timer.
  public static func resume(_ timer: String) -> Call { Call("resume", ["timer": timer.json]) }

  private init(_ name: String, _ arguments: KeyValuePairs<String, JSON?>) {
    self.init(command: Command(name, arguments)) { try GoalTimer(reply: $0) }
  }
}

extension Call<Fast> {
  /// Adds a past fast.
  public static func addFast(
    start: Instant, end: Instant, goal: Duration? = nil, note: String? = nil
  ) -> Call {
    record(
      "history.add", ["start": start.json, "end": end.json, "goal": goal?.json, "note": note?.json])
  }

  /// Removes a history record.
  public static func removeFast(_ id: String) -> Call { record("history.remove", ["id": id.json]) }
}

extension Call<Item> {
  /// Adds a to-do.
  public static func addTodo(_ text: String, due: Day? = nil, tags: [String] = []) -> Call {
    record("todo.add", ["text": text.json, "due": due?.json, "tags": tags.json])
  }

  /// Changes a to-do. What is not given stays as it is.
  public static func updateTodo(
    _ id: String, text: String? = nil, completed: Bool? = nil, tags: [String]? = nil
  )
    -> Call
  {
    record(
      "todo.update",
      ["id": id.json, "text": text?.json, "completed": completed?.json, "tags": tags?.json])
  }

  /// Removes a to-do.
  public static func removeTodo(_ id: String) -> Call { record("todo.remove", ["id": id.json]) }
}

extension Call<Entry> {
  /// Adds a journal entry.
  public static func addEntry(_ text: String, at: Instant? = nil, tags: [String] = []) -> Call {
    record("entry.add", ["text": text.json, "at": at?.json, "tags": tags.json])
  }

  /// Removes a journal entry.
  public static func removeEntry(_ id: String) -> Call { record("entry.remove", ["id": id.json]) }
}

extension Call where Value: Record {
  fileprivate static func record(_ name: String, _ arguments: KeyValuePairs<String, JSON?>) -> Call
  {
    Call(command: Command(name, arguments)) { try Value(json: $0["result"]) }
  }
}

extension Duration {
  fileprivate var json: JSON { .double(self / .seconds(1)) }
}
