/// An action that is for one run of a timer, and never touches another.
///
/// A client acts on what it last showed, and the timer may have been started again since.
struct RunAction: ClientAction {
  static let run = Parameter<String>(
    "run", .text, help: "The timer's `run` that is meant. It is refused if the timer has another.")

  private let action: TimerAction
  private let run: String?

  init(_ action: TimerAction, _ arguments: Arguments) throws {
    self.action = action
    run = try arguments[Self.run]?.lowercased()
  }

  var isUndoable: Bool { action.isUndoable }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    if let run { try transaction.state.check(run, isOn: action.timerName) }
    return try action.reduce(in: &transaction)
  }
}

extension State {
  /// Refuses unless the timer of that name is on this run.
  func check(_ run: String, isOn name: String) throws {
    let timer = try timer(named: name)
    guard timer.run != run else { return }
    guard let record = history[run] else {
      throw Refusal(
        .conflict, "\(timer.subject) is not on that run, which may have been discarded."
      )
      .suggesting(
        .query("status", "shows how it stands", ["timer": timer.isFast ? nil : name.json]))
    }
    throw Refusal(
      .conflict, "That run has finished, and is in the history as \(record.numberAndTimes)."
    ).suggesting(.action("history.update", "corrects it", ["id": record.number.json]))
  }
}
