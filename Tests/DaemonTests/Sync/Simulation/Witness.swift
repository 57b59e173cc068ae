import Harness

@testable import Core

/// Keeps a model of what each user knew and did, from what their screen showed before and after
/// each action. It shares no code with the merge. ``Judge`` holds the outcome against it.
struct Witness {
  /// How a value came to be on the screen.
  enum Deed {
    case edit
    /// An undo, a redo or a choice in a conflict put it back.
    case restore
    /// An import or a repeating to-do copied it.
    case copy
    case tap
  }

  /// A value that a machine acknowledged. `null` is a field that was cleared.
  struct Fact {
    let field: String
    let value: JSON
    let deed: Deed
    let machine: String
    /// By that machine's clock.
    let at: Instant
    /// The positions of the record's facts that its author had certainly seen.
    let seen: Set<Int>
    /// Whether its store had never synced, so that it reaches the others only as part of a copy.
    let isOutsideSync: Bool
    /// Whether somebody who saw it has replaced or removed it.
    var isGivenUp = false
    /// Whether its machine has been wiped or restored since.
    var isFromEarlierStore = false
  }

  /// All that has happened to one record.
  struct History {
    var facts: [Fact] = []
    /// The machines that have added it and not taken that back, and how.
    var owners: [String: Deed] = [:]
    var additions = 0
    /// The machines on which a user has removed it, or cancelled it while it ran.
    var removers: Set<String> = []
    var isFast = false
    var isSuccessor = false
    var wasCancelled = false
    var wasTakenBack = false
    /// For each store that has held it outside sync, when it last said that it had been changed.
    var copyTimes: [String: Instant?] = [:]
    /// Its user wiped or replaced a store with changes to it that had not gone out.
    var isUnknowable = false
  }

  private(set) var violations: [String] = []
  private(set) var histories: [String: History] = [:]
  /// The hours of finished fasts that nobody who saw them has changed, by their records.
  private(set) var hours: [(record: String, span: TimeSpan)] = []
  private(set) var hasPurged = false
  /// The records that each machine has changed while it was not in the group.
  private var unpublished: [String: Set<String>] = [:]

  mutating func note(_ violation: String) {
    violations.append(violation)
  }

  // MARK: Actions

  /// What is known of an action besides the screens.
  struct Action {
    let machine: SimulatedMachine
    var deed: Deed = .edit
    /// For an undo or a redo, the step. It gives up only the values that the step wrote.
    var step: Step?
    /// Whether a record that vanishes is only taken back, which leaves other machines' own alone.
    var isUndo = false
    /// Whether it deals with conflicts.
    var settles = false
  }

  mutating func note(_ action: Action, from before: Screen, to after: Screen) {
    let machine = action.machine
    for id in Set(before.records.keys).union(after.records.keys).sorted() {
      let old = before.records[id]
      let new = after.records[id]
      guard old != new else { continue }
      var history = histories[id] ?? History()
      history.isSuccessor = history.isSuccessor || after.successors.contains(id)
      history.note(action, on: id, from: old, to: new)
      // Changing a record that waits writes all of it again, as the user sees it.
      if before.waiting.contains(id) { history.isUnknowable = true }
      if machine.state.ledger.isEmpty { history.copyTimes[machine.name] = after.altered[id] }
      histories[id] = history
      if !machine.isLinked { unpublished[machine.name, default: []].insert(id) }

      if let old, old.start != nil, action.step == nil { giveUpOnOtherFasts(old, replacedBy: new) }

      guard old?.hours != new?.hours else { continue }
      if let seen = old?.hours { hours.removeAll { $0.span.touches(seen) } }
      if let span = new?.hours, action.deed == .edit { hours.append((id, span)) }
    }
    // An undo withdraws a machine's claim also where the record stays for another's.
    for edit in action.step?.edits.net ?? [] where action.isUndo && edit.before == nil {
      histories[edit.key]?.withdraw(machine.name)
    }
    if machine.outcome.events.contains(Event(.purge)) { hasPurged = true }
    let closed = before.conflicts.filter { old in !after.conflicts.contains { $0.id == old.id } }
    for conflict in closed {
      // Removing a record, or ending a fast, also answers a conflict over its values.
      let shown = after.records[conflict.record]
      let isAnswered = conflict.field == nil && (shown == nil || conflict.reason == .unfinished)
      if action.settles || (isAnswered && action.step == nil) {
        noteAsSettled(conflict, showing: shown)
      }
    }
  }

  /// A fast may have become two, or one with another, so its values count wherever they were seen.
  private mutating func giveUpOnOtherFasts(_ old: Screen.Fields, replacedBy new: Screen.Fields?) {
    for (id, history) in histories where history.isFast {
      for (position, fact) in history.facts.enumerated() where fact.field != "goal" {
        let isReplaced = old[fact.field] == fact.value && new?[fact.field] != fact.value
        if isReplaced { histories[id]?.facts[position].isGivenUp = true }
      }
    }
  }

  private mutating func noteAsSettled(_ conflict: SyncConflict, showing shown: Screen.Fields?) {
    let id = conflict.record
    guard var history = histories[id] else { return }
    for (position, fact) in history.facts.enumerated()
    where shown?[fact.field] ?? .null != fact.value {
      let isText = Screen.isText(fact.field) && conflict.field != nil
      let isItsText = isText && fact.value.string == conflict.other.text
      let isItsValue = !isText && (conflict.field == nil || shown == nil)
      if isItsText || isItsValue { history.facts[position].isGivenUp = true }
    }
    if shown == nil { history.owners = [:] }
    if conflict.reason == .unfinished, shown == nil { history.wasCancelled = true }
    // Choosing writes the chosen values again.
    history.additions += 1
    histories[id] = history
    if conflict.field == nil || shown == nil { hours.removeAll { $0.record == id } }
  }

  /// A wipe or a restored backup is the user's own way of losing what has not gone out.
  mutating func noteLossOfStore(on machine: SimulatedMachine) {
    for id in unpublished.removeValue(forKey: machine.name) ?? [] {
      histories[id]?.isUnknowable = true
    }
    // The store that it has from now on has not seen what it did before.
    for (id, history) in histories {
      for (position, fact) in history.facts.enumerated() where fact.machine == machine.name {
        histories[id]?.facts[position].isFromEarlierStore = true
      }
    }
    for (id, history) in histories where history.removers.contains(machine.name) {
      histories[id]?.removers.insert("\(machine.name), before")
    }
  }

  /// A backup from before a store synced brings back what was removed before it joined.
  mutating func noteRestore(of backup: State) {
    for id in Screen(backup).records.keys where backup.ledger.isEmpty {
      histories[id]?.additions += 1
    }
  }

  mutating func noteAsPublished(by machine: SimulatedMachine) {
    unpublished[machine.name] = nil
  }

  // MARK: Merges

  mutating func noteMerge(from before: Screen, to after: Screen, on machine: SimulatedMachine) {
    for (id, number) in before.numbers {
      if after.numbers[id] ?? number != number {
        violations.append("A merge changed the number of \(id) on \(machine.name).")
      }
      // A store that joins gives up its own id for a record that the others have too.
      if after.records[id] == nil, let new = after.numbers.first(where: { $0.value == number }) {
        histories[id]?.isUnknowable = true
        histories[new.key]?.isUnknowable = true
      }
    }
    violations += Invariants.violations(in: machine.state.json)
    checkCount(on: machine)
  }

  /// The next merge counts anew, so this has to be checked after each action too.
  mutating func checkCount(on machine: SimulatedMachine) {
    guard machine.state.sync.conflicts != machine.state.syncConflicts.count else { return }
    violations.append("\(machine.name) has miscounted its conflicts.")
  }
}

extension Witness.Action {
  /// For a command that is about to be sent.
  init(_ command: Command, on machine: SimulatedMachine) {
    self.init(machine: machine)
    switch command.name {
    case "undo", "redo":
      deed = .restore
      isUndo = command.name == "undo"
      step = isUndo ? machine.nextUndo : machine.nextRedo
    case "sync.keep", "sync.undo", "purge":
      deed = .restore
      settles = command.name != "sync.undo"
    default:
      break
    }
    // Taking back a choice, or the undo of a merge, removes records for all.
    if step?.summary.hasPrefix("sync.") == true { isUndo = false }
  }
}

extension Witness.History {
  fileprivate mutating func note(
    _ action: Witness.Action, on id: String, from old: Screen.Fields?, to new: Screen.Fields?
  ) {
    let name = action.machine.name
    isFast = (old ?? new)?.start != nil
    let written = action.step.map { Self.fields(of: id, writtenBy: $0) }
    // Ending one fast can bring another machine's to the timer.
    let isNotMadeHere = isSuccessor || !facts.isEmpty
    let deed = isNotMadeHere && old == nil && action.deed == .edit ? .copy : action.deed
    // A merge has made this record, by splitting a fast.
    if old != nil, facts.isEmpty { additions += 1 }
    let seen = certainlySeen(showing: old)

    for field in Set((old ?? [:]).keys).union((new ?? [:]).keys).sorted() {
      let oldValue = old?[field] ?? .null
      let newValue = new?[field] ?? .null
      guard oldValue != newValue else { continue }
      let isStepsValue = written.map { $0[field] ?? .null == oldValue } ?? true
      for (position, fact) in facts.enumerated()
      where old != nil && fact.field == field && fact.value == oldValue {
        if isStepsValue || fact.machine == name { facts[position].isGivenUp = true }
      }
      guard new != nil else { continue }
      facts.append(
        Witness.Fact(
          field: field, value: newValue, deed: deed, machine: name, at: action.machine.now,
          seen: seen, isOutsideSync: action.machine.state.ledger.isEmpty))
    }

    if old == nil {
      owners[name] = deed
      additions += 1
    } else if new == nil, action.isUndo {
      owners[name] = nil
      wasTakenBack = true
    } else if new == nil {
      owners = [:]
      removers.insert(name)
      for (position, fact) in facts.enumerated() where fact.value.isNull && old?[fact.field] == nil
      {
        facts[position].isGivenUp = true
      }
    }
    if new == nil, old?.start != nil, old?.hours == nil { wasCancelled = true }
  }

  /// The machine has taken back all its steps on the record, down to the one that added it.
  fileprivate mutating func withdraw(_ machine: String) {
    owners[machine] = nil
    wasTakenBack = true
    for (position, fact) in facts.enumerated() where fact.machine == machine {
      facts[position].isGivenUp = true
    }
  }

  /// The facts that alone can explain what the screen shows, and all that their authors had seen.
  private func certainlySeen(showing shown: Screen.Fields?) -> Set<Int> {
    var seen: Set<Int> = []
    for (position, fact) in facts.enumerated() {
      let isShown = !fact.value.isNull && shown?[fact.field] == fact.value
      let isOnlyOne = facts.count { $0.field == fact.field && $0.value == fact.value } == 1
      if isShown && isOnlyOne { seen.formUnion(fact.seen.union([position])) }
    }
    return seen
  }

  private static func fields(of id: String, writtenBy step: Step) -> Screen.Fields {
    let edits = step.edits.net
    let timers = edits.changes(of: GoalTimer.self).compactMap(\.after)
    let running = timers.first { $0.isActive && $0.run == id }
    return Screen.fields(of: running?.json ?? edits.first { $0.key == id }?.after?.json ?? .null)
  }
}
