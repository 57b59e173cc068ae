import Client
import Core

/// The timer that a command is about, and the words that are left for a goal or a time.
///
/// It is the fast, unless `--timer` or the first word names another, as in `ctl stop tea`.
struct TimerOperands {
  /// `nil` if no timer was named.
  private(set) var name: String?
  private(set) var words: [String]
  /// A sentence that names the timer which the first word may be a slip for.
  private(set) var suggestion: String = ""

  init(_ arguments: Arguments) throws {
    name = arguments.text(.timer)
    words = arguments.operands
    guard name == nil, let first = words.first else { return }
    let isGoalOrTime = GoalAndTime.isGoal(first) || TimeReader.past.isDayOrTime(first)
    guard !isGoalOrTime else { return }

    let names = try Connection().timers().map(\.name)
    if names.contains(first) {
      name = first
      words.removeFirst()
    } else if let closest = names.closest(to: first) {
      suggestion = " The nearest timer is \(closest.quoted)."
    }
  }
}

extension Arguments {
  /// The timer that `--timer` or the only operand names.
  func namedTimer() throws -> String? {
    guard let operand = operands.first else { return text(.timer) }
    try refuse([.timer], because: "the timer is \(operand.quoted) already")
    return operand
  }
}
