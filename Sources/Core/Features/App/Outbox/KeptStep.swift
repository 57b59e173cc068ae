/// What one of the app's actions changed. No reducer can read the log, so undo has it from here.
struct KeptStep: Fielded {
  /// One record before and after. `null` means that it was not there, or is gone.
  struct KeptEdit: Fielded {
    static let blank = KeptEdit(kind: "", key: "", before: .null, after: .null)
    static let fields: [Field<KeptEdit>] = [
      Field("kind", \.kind), Field("key", \.key), Field("before", \.before),
      Field("after", \.after),
    ]

    var kind: String
    var key: String
    var before: JSON
    var after: JSON
  }

  static let blank = KeptStep(number: 0, rev: 0, summary: "", edits: [])
  static let fields: [Field<KeptStep>] = [
    Field("number", \.number), Field("rev", \.rev), Field("summary", \.summary),
    Field("edits", \.edits),
  ]

  /// Of the action.
  var number: Int
  var rev: Int
  var summary: String
  var edits: [KeptEdit]

  func step(in catalog: Catalog) throws -> Step {
    let decoded = try edits.compactMap { edit -> Edit? in
      guard let type = catalog.type(of: edit.kind) else { return nil }
      func row(_ json: JSON) throws -> (any Row)? {
        json.isNull ? nil : try catalog.row(at: type.address(of: edit.key), json: json)
      }
      return try Edit(type: type, key: edit.key, before: row(edit.before), after: row(edit.after))
    }
    return Step(rev: rev, summary: summary, edits: decoded)
  }
}

extension Transaction {
  /// Does nothing unless this change has applied one of the app's actions.
  mutating func keepStepOfAppliedAction() {
    guard isUndoable, let applied = appliedAction, applied.entry.undoes == nil,
      var installation = state.installations[applied.installation]
    else { return }
    let ofUser = edits.net.filter { edit in edit.type.nature.isUsers }
    let kept = ofUser.map { edit in
      KeptStep.KeptEdit(
        kind: edit.type.kind, key: edit.key, before: edit.before?.json ?? .null,
        after: edit.after?.json ?? .null)
    }
    installation.lastStep = KeptStep(
      number: applied.entry.number, rev: nextRev, summary: summary ?? applied.command.name,
      edits: kept)
    put(installation)
  }

  /// Takes back the installation's latest action, as a new change.
  mutating func undoAction(_ number: Int, of installation: Installation) throws {
    // What was refused has changed nothing.
    if installation.refusals.contains(where: { refusal in refusal.number == number }) { return }
    guard let kept = installation.lastStep, kept.number == number else {
      throw Refusal(.notFound, "It can no longer be undone from here.")
    }
    let step = try kept.step(in: catalog)
    // Undoing an addition removes the whole record, with whatever the phone has not seen in it.
    guard !step.edits.contains(where: state.hasChanged(since:)) else { throw Refusal.changedSince }
    _ = try run(isUndoable: true) { transaction in try transaction.revert(step, .undo) }
    guard let reversion, reversion.restored.isEmpty, !reversion.remarks.isEmpty else { return }
    throw Refusal(.conflict, reversion.remarks.joined(separator: " "))
  }
}

extension State {
  /// Whether a record that the edit wrote is still there, and no longer as the edit left it.
  fileprivate func hasChanged(since edit: Edit) -> Bool {
    guard let left = edit.after, let current = table(edit.type).row(edit.key) else { return false }
    guard let leftTimer = left.record(as: GoalTimer.self),
      let timer = current.record(as: GoalTimer.self)
    else { return current.differsInContent(from: left) }
    // A timer also changes by itself, as when it reaches its goal.
    return timer.runFields != leftTimer.runFields
  }
}
