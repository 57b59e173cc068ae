import Core

// These calls have gained arguments since release 1. A default value keeps a call compiling, but
// not a reference such as `names.map(Call.toggle)`, so each earlier signature stays too.

extension Call<GoalTimer> {
  /// Starts a timer, now or at an earlier time.
  public static func start(_ timer: String, goal: Duration?, at: Instant?) -> Call {
    start(timer, goal: goal, at: at, overrun: nil)
  }

  /// Ends a timer and adds it to the history.
  public static func finish(_ timer: String, at: Instant?, note: String?) -> Call {
    finish(timer, at: at, note: note, offerUndo: nil)
  }

  /// Finishes a timer if it still runs, then returns it to idle.
  public static func save(_ timer: String) -> Call {
    save(timer, at: nil)
  }

  /// Starts a timer, finishes it if it runs, or resumes it if it is paused.
  public static func toggle(_ timer: String) -> Call {
    toggle(timer, goal: nil)
  }
}

extension Call<Fast> {
  /// Adds a past fast.
  public static func addFast(start: Instant, end: Instant, goal: Duration?, note: String?) -> Call {
    addFast(start: start, end: end, goal: goal, note: note, id: nil)
  }
}

extension Call<Item> {
  /// Adds a to-do.
  public static func addTodo(_ text: String, due: Day?, tags: [String]) -> Call {
    addTodo(text, due: due, tags: tags, id: nil)
  }

  /// Changes a to-do. What is `nil` stays as it is.
  public static func updateTodo(
    _ id: String, text: String?, completed: Bool?, tags: [String]?
  ) -> Call {
    updateTodo(id, text: text, completed: completed, tags: tags, due: .keep)
  }
}

extension Call<Entry> {
  /// Adds a journal entry.
  public static func addEntry(_ text: String, at: Instant?, tags: [String]) -> Call {
    addEntry(text, at: at, tags: tags, id: nil)
  }
}
