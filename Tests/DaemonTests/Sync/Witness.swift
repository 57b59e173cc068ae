import Harness

@testable import Core

/// Watches what users do and are shown, and says in the end whether sync has kept its promises.
///
/// It goes by the state's JSON, the list of conflicts and which records wait or are unsent. It shares
/// no code with the merge.
struct Witness {
  /// A text in one record. Users never write the same twice, but a repeating to-do copies its own.
  struct Passage: Hashable {
    let record: String
    let text: String
  }

  /// What one machine shows at one time.
  struct View {
    var passages: Set<Passage> = []
    /// By the record's id.
    var numbers: [String: Int] = [:]
    let conflicts: [SyncConflict]
    let runningFast: String?
    /// The changes that have yet to go out, by the to-do's id.
    var unsent: [String: JSON] = [:]
    /// The texts of records that stay as they were until a late file arrives.
    var waitingTexts: Set<String> = []

    init(_ state: State) {
      for kind in Witness.kinds {
        for (id, record) in state.value(at: Pointer(steps: [kind]))?.object ?? JSONObject() {
          numbers[id] = record["number"].int
          if state.ledger["\(kind)/\(id)"]?.isWaiting ?? false {
            waitingTexts.formUnion(Witness.texts(in: record))
          }
          passages.formUnion(Witness.texts(in: record).map { Passage(record: id, text: $0) })
        }
      }
      for item in state.todos {
        unsent[item.id] = state.unsentChanges["todos/" + item.id]?.json
      }
      conflicts = state.syncConflicts.filter { $0.reason != .overlap }
      runningFast = state.fast.isActive ? state.fast.run : nil
    }

    var texts: Set<String> { Set(passages.map(\.text)) }
    var conflictTexts: Set<String> { Set(conflicts.compactMap(\.other.text)) }
    var records: Set<String> { Set(numbers.keys) }
  }

  private static let kinds = ["history", "todos", "entries", "measurements"]

  private(set) var violations: [String] = []
  private var acknowledged: Set<String> = []
  /// Texts and records that a user saw, and replaced or removed.
  private var givenUp: Set<String> = []
  private var removed: Set<String> = []
  /// Texts and records that users brought about more than once, as by undo or a second import.
  /// Either fate is then right for them.
  private var repeated: Set<String> = []
  private var known: Set<String> = []

  /// Notes a user's action. `settles` says whether it is one that deals with conflicts.
  mutating func noteAction(from before: View, to after: View, settles: Bool) {
    givenUp.formUnion(before.passages.subtracting(after.passages).map(\.text))
    // Taking back a finish removes no fast: that runs on, and may have been corrected elsewhere.
    removed.formUnion(before.records.subtracting(after.records).filter { $0 != after.runningFast })
    if settles {
      givenUp.formUnion(before.conflictTexts.subtracting(after.conflictTexts.union(after.texts)))
      // Keeping a text writes it again.
      repeated.formUnion(before.conflicts.compactMap(\.current.text))
    }

    // Changing a record that waits writes all of it again, as the user sees it.
    repeated.formUnion(before.waitingTexts.subtracting(after.waitingTexts))

    let newTexts = Set(after.passages.subtracting(before.passages).map(\.text))
    let newRecords = after.records.subtracting(before.records)
    acknowledged.formUnion(newTexts)
    repeated.formUnion(known.intersection(newTexts.union(newRecords)))
    known.formUnion(newTexts.union(newRecords))
  }

  /// An undo gives up only the texts that its step had left, whatever else it takes off the screen.
  mutating func noteUndo(of step: Step, from before: View, to after: View) {
    let written = step.edits.compactMap(\.after?.json).flatMap(Self.texts(in:))
    let unmeant = before.texts.subtracting(written).subtracting(givenUp)
    noteAction(from: before, to: after, settles: false)
    givenUp.subtract(unmeant)
  }

  /// Notes texts that have been copied to where sync does not know them from.
  /// A repeating to-do that was copied as completed counts as completed again, and has a successor.
  mutating func noteCopy(of state: State) {
    repeated.formUnion(View(state).texts)
    repeated.formUnion(state.todos.compactMap(\.next))
  }

  mutating func noteUnrecordedRemovals(from before: View, to after: View) {
    repeated.formUnion(before.records.subtracting(after.records))
  }

  mutating func note(_ violation: String) {
    violations.append(violation)
  }

  mutating func noteMerge(from before: View, to after: View, on machine: SimulatedMachine) {
    for (id, number) in before.numbers where after.numbers[id] ?? number != number {
      violations.append("A merge changed the number of \(id) on \(machine.name).")
    }
    // A merge may bring back the successor of a repeating to-do, as a new copy of that.
    for item in machine.state.todos where item.series != nil {
      guard let unsent = after.unsent[item.id], unsent != before.unsent[item.id] else { continue }
      repeated.formUnion([item.id, item.text] + item.annotations)
    }
    violations += Invariants.violations(in: machine.state.json)
  }

  /// The next merge counts anew, so this has to be checked after each action too.
  mutating func checkCount(on machine: SimulatedMachine) {
    guard machine.state.sync.conflicts != machine.state.syncConflicts.count else { return }
    violations.append("\(machine.name) has miscounted its conflicts.")
  }

  /// Judges the machines once they have all heard from each other.
  mutating func judge(_ machines: [SimulatedMachine]) {
    let first = machines[0]
    let expected = Self.sharedParts(of: first.state)
    for machine in machines.dropFirst() {
      var patch: [JSON] = []
      JSON.diff(expected, Self.sharedParts(of: machine.state), at: [], into: &patch)
      if !patch.isEmpty {
        violations.append("\(machine.name) differs from \(first.name): \(patch)")
      }
    }
    for machine in machines {
      checkCount(on: machine)
    }

    let view = View(first.state)
    let present = view.texts.union(view.conflictTexts)
    for text in acknowledged.subtracting(present).subtracting(givenUp) {
      violations.append("\(text) is lost.")
    }
    let returned = present.intersection(givenUp).union(removed.intersection(view.records))
    for item in returned.subtracting(repeated) {
      violations.append("\(item) has returned.")
    }
  }

  private static func texts(in record: JSON) -> [String] {
    let written = [record["text"], record["note"]] + (record["annotations"].array ?? [])
    return written.compactMap(\.string)
  }

  /// All that travels. Numbers, alerts and the goals that come from settings are each machine's own.
  static func sharedParts(of state: State) -> JSON {
    let json = state.json
    var shared: JSON = ["tags": json["tags"], "conflicts": state.syncConflicts.map(\.id).json]
    for kind in kinds {
      let records = (json[kind].object ?? JSONObject()).map {
        ($0.key, $0.value.with("number", nil))
      }
      shared = shared.with(kind, .object(JSONObject(records)))
    }
    var fast = json["timers"]["fast"].with("goalReached", nil)
    if fast["phase"] != "running" { fast = fast.with("goal", nil) }
    return shared.with("fast", fast)
  }
}
