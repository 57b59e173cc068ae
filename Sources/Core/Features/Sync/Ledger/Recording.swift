// From the state to the ledger: whatever changes a record here, be it an action, an undo or an
// import, is recorded as writes to the fields that it changed.
extension Transaction {
  /// Records what this transaction has changed.
  mutating func recordChanges() {
    let spared = reversion.map(SparedTexts.init(by:))
    var runs: Set<String> = []
    var tags: Set<ExactText> = []
    for edit in edits.filter({ $0.type.nature.isUsers }).net {
      guard let shape = SyncShape.of(edit.type) else { continue }
      if edit.after == nil { keepNumber(of: edit.before) }
      if edit.type == Fast.self {
        runs.insert(edit.key)
      } else {
        record(edit.after, as: shape, key: edit.key, sparing: spared)
      }
      tags.formUnion(edit.tagNames)
    }
    // A tag that was removed elsewhere stays for as long as it is in use. Now it stays for good.
    for name in tags.map(\.text) {
      if let tag = state.tags[name] { record(tag.row, as: .tags, key: name) }
    }

    if let (before, after) = fastChange {
      if !before.showsSameRun(as: after) { runs.formUnion(runsOnTimer) }
      // A new goal in config.ini raises no event. It is a setting, and stays on this machine.
      if before.chosenGoal != after.chosenGoal, !events.isEmpty { recordLastingGoal() }
    }
    for run in runs.sorted() {
      recordRun(run, sparing: spared)
    }
  }

  /// The run that the fast's timer shows, and those that the ledger says it might.
  var runsOnTimer: [String] {
    let known = state.ledger.ordered(by: LedgerEntry.onTimer).filter { !$0.isWaiting }
    return known.map(\.recordKey) + [state.fast.run].compactMap(\.self)
  }

  /// Records how a record stands now. `nil` means that it is gone.
  mutating func record(
    _ row: (any Row)?, as shape: SyncShape, key: String, sparing spared: SparedTexts? = nil
  ) {
    let fields = row.map { shape.fields(of: $0.json) }
    let entry = state.ledgerEntry(shape, key)
    record(fields, in: entry, as: shape, changed: row?.version.changed, sparing: spared)
  }

  mutating func recordLastingGoal() {
    let entry = state.ledgerEntry(.timers, GoalTimer.fast)
    change(entry, as: .timers) { [goal = state.fast.chosenGoal] writer in
      writer.set(LedgerEntry.lastingGoalField, to: goal.json)
    }
  }

  /// Records how a run stands now: finished, running, or neither.
  mutating func recordRun(_ id: String, sparing spared: SparedTexts? = nil) {
    let entry = state.ledgerEntry(.history, id)
    if let row = state.table(Fast.self).row(id) {
      var fields = SyncShape.history.fields(of: row.json)
      let span = RunSpan(fields[SyncField.span] ?? .null)
      let wasAltered = row.record(as: Fast.self)?.altered != nil
      fields[SyncField.span] = entry.span(toWriteFor: span, wasAltered: wasAltered).json
      if state.fast.record == id { fields[SyncField.onTimer] = true }
      record(fields, in: entry, as: .history, changed: row.version.changed, sparing: spared)
    } else if state.fast.run == id {
      record(state.fast.runFields, in: entry, as: .history, changed: nil, sparing: spared)
    } else if entry.isRunning {
      // That includes a fast which was started elsewhere, and had become one with the one shown.
      change(entry, as: .history) { $0.set(SyncField.span, to: RunSpan.cancelled.json) }
    } else if entry.isRecord {
      record(nil, in: entry, as: .history, changed: nil, sparing: spared)
    }
  }

  /// Makes a change to the ledger on this machine's behalf.
  mutating func change(
    _ entry: LedgerEntry, as shape: SyncShape, _ body: (inout FieldWriter) -> Void
  ) {
    let clock = WriteStamp(time: stamp.milliseconds, writer: state.link(.active)?.writer ?? "")
    var writer = FieldWriter(entry, as: shape, at: clock)
    body(&writer)
    commit(writer.change, to: entry)
  }

  /// Notes the number of a record that leaves the state, which it has again if it returns.
  mutating func keepNumber(of row: (any Row)?) {
    guard let row, row.type is any Numbered.Type,
      var entry = state.ledger[row.address.text]
    else { return }
    entry.formerNumber = row.json["number"].int
    put(entry)
  }

  private mutating func record(
    _ fields: JSONObject?, in old: LedgerEntry, as shape: SyncShape, changed: Instant?,
    sparing spared: SparedTexts?
  ) {
    let isUndo = reversion?.direction == .undo
    let sparedWrites = spared?.writes(in: old, as: shape) ?? []
    change(old, as: shape) { writer in
      switch (fields, old.record.isEmpty) {
      case (let fields?, true): writer.writeFirstVersion(fields, changed: changed)
      case (let fields?, false): writer.update(to: fields, sparing: sparedWrites)
      case (nil, false): writer.delete(byUndo: isUndo, sparing: sparedWrites)
      case (nil, true): break
      }
    }
    guard old.isWaiting, var entry = state.ledger[old.key] else { return }
    entry.isWaiting = false
    put(entry)
  }
}

extension LedgerEntry {
  static let lastingGoalField: String = SyncField.member("chosenGoal")

  /// Marks new times for a run that had finished as a correction, which outranks any finish.
  fileprivate func span(toWriteFor new: RunSpan, wasAltered: Bool) -> RunSpan {
    guard let span else { return wasAltered ? new.asCorrected : new }
    guard span.hasEnd else { return new }
    return span.hasSameTimes(as: new) ? span : new.asCorrected
  }
}

extension GoalTimer {
  fileprivate var runFields: JSONObject {
    SyncShape.history.fields(
      of: [
        "timer": name.json, "start": start.json, "startOffset": startOffset.json, "goal": goal.json,
      ])
  }

  /// Whether they differ only in what stays on this machine, such as the alert's having gone out.
  fileprivate func showsSameRun(as other: GoalTimer) -> Bool {
    guard run == other.run, phase == other.phase else { return false }
    return !isActive || runFields == other.runFields
  }
}

extension Edit {
  /// The tags that its record had or has.
  var tagNames: [ExactText] {
    guard type is any Tagged.Type else { return [] }
    let lists = [before, after].compactMap { $0?.json["tags"].array }
    return lists.joined().compactMap(\.string).map { ExactText($0) }
  }
}
