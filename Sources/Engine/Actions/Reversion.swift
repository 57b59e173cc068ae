/// An undo or a redo that is under way.
///
/// The step's records need not be as the step left them. Merges, the daemon's own actions, and
/// hooks' answers to those change records without being steps. So a reversion takes back what is
/// still the step's, and says what it left. That of the latest step is never refused, since that would
/// block every earlier step.
package struct Reversion {
  private static let namedRecordLimit: Int = 3

  package let step: Step
  package let direction: Step.Direction
  /// The step's edits that are to be taken back.
  package private(set) var edits: [Edit]
  /// The same, with one edit for each record.
  package private(set) var netEdits: [Edit]
  /// The writes that took them back.
  package fileprivate(set) var restored: [Edit] = []
  /// What the user would not expect from the step's name alone.
  package var remarks: [String] = []
  package var hints: [Hint] = []
  /// The event that tells people more of the step than its action's name does.
  package var headline: Event.Name?

  package init(of step: Step, _ direction: Step.Direction) {
    self.step = step
    self.direction = direction
    edits = step.edits
    netEdits = step.edits.net
  }

  /// Whether the step was the action that raises this event.
  package func isOf(_ action: Event.Name) -> Bool {
    step.summary.words.first == action.rawValue
  }

  /// Leaves the records of these edits as they are.
  package mutating func leave(_ left: [Edit]) {
    guard !left.isEmpty else { return }
    let records = Set(left.map(RecordID.init))
    edits.removeAll { records.contains(RecordID($0)) }
    netEdits.removeAll { records.contains(RecordID($0)) }
  }

  /// Names the first few of these records, and says why they are not as before the step.
  package mutating func remark(onLeaving rows: [any Row], because reason: String) {
    let records = rows.compactMap(\.numbered)
    guard !records.isEmpty else { return }
    let names = records.listed(atMost: Self.namedRecordLimit) { record in
      "\(type(of: record).noun) #\(record.number)"
    }
    remarks.append("Left as \(records.count == 1 ? "it is" : "they are"), \(reason): \(names).")
  }

  /// The reply's result.
  package var json: JSON {
    var result: JSON = ["rev": step.rev.json, "summary": step.summary.json]
    result = result.with("event", headline?.rawValue.json)
    let records = numberedRows
    let named = records.prefix(Self.namedRecordLimit).compactMap(\.numbered).map { record -> JSON in
      [
        "kind": type(of: record).kind.json, "number": record.number.json,
        "label": record.label.json,
      ]
    }
    if !named.isEmpty { result = result.with("records", .array(named)) }
    if records.count > named.count {
      result = result.with("moreRecords", (records.count - named.count).json)
    }
    if !hints.isEmpty { result = result.with("hints", hints.json) }
    return remarks.isEmpty ? result : result.with("remarks", remarks.json)
  }

  /// The records that the step changed, each as it is now or else as it last was.
  ///
  /// Their texts are read from the step's edits each time. So they are kept nowhere but in the log,
  /// which `purge` erases.
  private var numberedRows: [any Row] {
    netEdits.compactMap { edit in edit.type.isNumbered ? edit.before ?? edit.after : nil }
  }
}

extension Transaction {
  /// Whether this puts back earlier values, as undo, redo and the "Take it back" button do.
  package var isTakingBack: Bool { reversion != nil || hasRaised(.undo) }

  package mutating func revert(_ step: Step, _ direction: Step.Direction) throws -> ActionResult {
    if step.isPicked { try checkThatAdditionsAreUnchanged(in: step) }
    let reversion = try takeBack(Reversion(of: step, direction))
    raise(direction == .undo ? .undo : .redo)
    return ActionResult(reversion.json)
  }

  /// A record that the step added would go as a whole, with what later steps wrote into it.
  private func checkThatAdditionsAreUnchanged(in step: Step) throws {
    for edit in step.edits.net where edit.before == nil {
      guard let added = edit.after, let current = state.table(edit.type).row(edit.key),
        let record = current.numbered, current.differsInContent(from: added)
      else { continue }
      let name = "\(type(of: record).noun) #\(record.number)"
      throw Refusal(
        .conflict, "That would remove \(name), which has changed since. Undo that change first.")
    }
  }

  /// Carries out a reversion, and returns it with its remarks.
  package mutating func takeBack(_ planned: Reversion) throws -> Reversion {
    var reversion = planned
    for feature in catalog.features {
      feature.willRevert(&reversion, in: &self)
    }
    let firstEdit = edits.count
    for edit in reversion.edits.reversed() {
      let current = state.table(edit.type).row(edit.key)
      write(edit.type, edit.key, edit.type.restoring(edit, current: current))
    }
    reversion.restored = Array(edits[firstEdit...])
    remarkOnLaterChanges(in: &reversion)
    if !reversion.step.isWhole {
      reversion.remarks.append("A part of it cannot be read from the log, and stays as it is.")
    }
    for feature in catalog.features {
      try feature.didRevert(&reversion, in: &self)
    }
    self.reversion = reversion
    return reversion
  }

  /// Says which numbered records are not as they were before the step.
  private func remarkOnLaterChanges(in reversion: inout Reversion) {
    var changed: [any Row] = []
    var removed: [any Row] = []
    var fields: Set<String> = []
    for edit in reversion.netEdits where edit.type.isNumbered {
      guard let before = edit.before else { continue }
      guard let current = state.table(edit.type).row(edit.key) else {
        removed.append(before)
        continue
      }
      let left = edit.type.fieldsLeft(by: edit, in: current).filter { $0 != "altered" }
      let cameBackChanged = edit.after == nil && current.differsInContent(from: before)
      if !left.isEmpty || cameBackChanged { changed.append(current) }
      fields.formUnion(left)
    }
    let subject = fields.isEmpty ? "" : " to " + fields.sorted().listed("and")
    reversion.remark(onLeaving: changed, because: "with a later change\(subject)")
    reversion.remark(onLeaving: removed, because: "removed since")
  }
}
