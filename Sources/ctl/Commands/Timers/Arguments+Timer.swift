import Core

extension Arguments {
  /// Refuses `goal=18h`, which people bring from `ctl send`.
  func refusePairs() throws {
    guard operands.contains(where: { $0.contains("=") }) else { return }
    throw UsageError("KEY=VALUE is for \"ctl send\". Here, write the goal or the time by itself.")
  }

  /// The timer that `--timer` or the only operand names.
  func namedTimer() throws -> String? {
    guard let operand = operands.first else { return text(.timer) }
    try refuse([.timer], because: "the timer is \(operand.quoted) already")
    return operand
  }
}
