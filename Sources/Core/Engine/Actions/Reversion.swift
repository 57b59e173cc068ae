/// An undo or a redo that is under way.
///
/// The step's records need not be as the step left them. The daemon's own actions, and hooks'
/// answers to those, change records without being steps. So a reversion takes back what it can,
/// says what it could not, and is never refused: that would block every step before it.
struct Reversion {
  private static let namedRecordLimit: Int = 3

  let step: Step
  let direction: Step.Direction
  /// The writes that took the step's edits back.
  let restored: [Edit]
  /// What the user would not expect from the step's name alone.
  var remarks: [String] = []
  /// The event that tells people more of the step than its action's name does.
  var headline: Event.Name?

  /// The reply's result.
  fileprivate var json: JSON {
    var result: JSON = ["rev": step.rev.json, "summary": step.summary.json]
    result = result.with("event", headline?.rawValue.json)
    let records = numberedRecords
    let named = records.prefix(Self.namedRecordLimit).map { record -> JSON in
      [
        "kind": type(of: record).kind.json, "number": record.number.json,
        "label": record.label.json,
      ]
    }
    if !named.isEmpty { result = result.with("records", .array(named)) }
    if records.count > named.count {
      result = result.with("moreRecords", (records.count - named.count).json)
    }
    return remarks.isEmpty ? result : result.with("remarks", remarks.json)
  }

  /// The records that the step changed, each as it is now or else as it last was.
  ///
  /// Their texts are read from the step's edits each time. So they are kept nowhere but in the log,
  /// which `purge` erases.
  private var numberedRecords: [any Numbered] {
    step.edits.net.compactMap { edit in
      guard let type = edit.type as? any Numbered.Type, let row = edit.before ?? edit.after else {
        return nil
      }
      return Self.record(in: row, as: type)
    }
  }

  private static func record<Kind: Numbered>(in row: any Row, as _: Kind.Type) -> (any Numbered)? {
    row.record(as: Kind.self)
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
    self.reversion = reversion
    raise(direction == .undo ? .undo : .redo)
    return ActionResult(reversion.json)
  }
}
