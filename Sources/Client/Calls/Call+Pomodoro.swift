import Core

extension Call<PomodoroStatus> {
  /// Starts a cycle, or the next round. The label stays from round to round unless it is changed.
  public static func startPomodoro(label: FieldChange<String> = .keep) -> Call {
    Call("pomodoro.start", ["label": label.argument(\.json)])
  }

  /// Starts a cycle, or the next round, on a to-do. That ends the stopwatch, if it is on anything else.
  public static func startPomodoro(todo: String) -> Call {
    Call("pomodoro.start", ["todo": todo.json])
  }

  /// Changes the label, also of the round that is running. `nil` clears it.
  public static func labelPomodoro(_ label: String?) -> Call {
    Call("pomodoro.label", ["label": label?.json])
  }

  /// Pauses the round or the break.
  public static var pausePomodoro: Call { Call("pomodoro.pause") }

  /// Resumes the round or the break.
  public static var resumePomodoro: Call { Call("pomodoro.resume") }

  /// Goes on from a round to its break, or from a break to the next round.
  public static var skipPomodoro: Call { Call("pomodoro.skip") }

  /// Ends the cycle. The work so far is recorded.
  public static var stopPomodoro: Call { Call("pomodoro.stop") }
}
