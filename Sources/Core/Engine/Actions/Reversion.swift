/// An undo or a redo that is under way.
///
/// The step's records need not be as the step left them. The daemon's own actions, and hooks'
/// answers to those, change records without being steps. So a reversion takes back what it can,
/// says what it could not, and is never refused: that would block every step before it.
struct Reversion {
  let step: Step
  let direction: Step.Direction
  /// The writes that took the step's edits back.
  let restored: [Edit]
  /// What the user would not expect from the step's name alone.
  var remarks: [String] = []

  /// The reply's result.
  fileprivate var json: JSON {
    let result: JSON = ["rev": step.rev.json, "summary": step.summary.json]
    return remarks.isEmpty ? result : result.with("remarks", remarks.json)
  }
}

extension Transaction {
  mutating func revert(_ step: Step, _ direction: Step.Direction) throws -> ActionResult {
    for edit in step.edits.reversed() {
      let current = state.table(edit.type).row(edit.key)
      write(edit.type, edit.key, edit.type.restoring(edit, current: current))
    }
    var reversion = Reversion(step: step, direction: direction, restored: edits)
    if !step.isWhole {
      reversion.remarks.append("A part of it cannot be read from the log, and stays as it is.")
    }
    for feature in Catalog.features {
      try feature.didRevert(&reversion, in: &self)
    }
    raise(direction == .undo ? .undo : .redo)
    return ActionResult(reversion.json)
  }
}
