@testable import Core

/// Says whether sync has kept everything that anyone did, once all machines have heard from all.
///
/// For every field of every record, an acknowledged value is there at the end, or was replaced by
/// someone who had seen it, or lost to a concurrent write by a rule in `docs/reference/rules.md`, or is a
/// conflict. Every finished fast's hours are in the history or in a conflict.
struct Judge {
  private static let sameFastWindow = 3 * Length.hour

  private let witness: Witness
  private let machines: [SimulatedMachine]
  private let screen: Screen

  init(_ witness: Witness, machines: [SimulatedMachine]) {
    self.witness = witness
    self.machines = machines
    screen = Screen(machines[0].state)
  }

  /// A sentence for each promise that was broken.
  var violations: [String] {
    var violations = witness.violations + disagreements + lostHours + forkedSeries
    for (id, history) in witness.histories.sorted(by: { $0.key < $1.key })
    where !history.isUnknowable {
      if isLost(id, history) { violations.append("The record \(id) is lost.") }
      if hasReturned(id, history) { violations.append("The record \(id) has returned.") }
      for fact in history.facts {
        let subject = "The \(fact.field) of \(id), \(fact.value) from \(fact.machine),"
        if isLost(fact, of: id, history) { violations.append("\(subject) is lost.") }
        if hasReturned(fact, of: id, history) { violations.append("\(subject) has returned.") }
      }
    }
    return violations
  }

  private var disagreements: [String] {
    let expected = Screen.sharedParts(of: machines[0].state)
    return machines.dropFirst().compactMap { machine in
      var patch: [JSON] = []
      JSON.diff(expected, Screen.sharedParts(of: machine.state), at: [], into: &patch)
      return patch.isEmpty ? nil : "\(machine.name) differs from \(machines[0].name): \(patch)"
    }
  }

  private func isInConflict(_ id: String) -> Bool {
    screen.conflicts.contains { $0.record == id }
  }

  // MARK: Records

  /// Only a removal ends a record for all. An undo ends it for the machine that had added it.
  private func isLost(_ id: String, _ history: Witness.History) -> Bool {
    guard screen.records[id] == nil, !isInConflict(id), !isOneWithAnother(id, history) else {
      return false
    }
    // What a tap has made may be replayed into another fast. The tap itself is always shown.
    guard history.facts.first?.deed != .tap, !history.wasCancelled else { return false }
    return history.owners.keys.contains { history.removers.isSubset(of: [$0]) }
  }

  private func hasReturned(_ id: String, _ history: Witness.History) -> Bool {
    let wasRemoved = !history.removers.isEmpty && history.additions == 1
    // A fast that one machine cancels may have been finished or corrected on another.
    return screen.records[id] != nil && wasRemoved && !history.wasCancelled
  }

  /// Fasts that began within three hours are one, and so are two open to-dos of one series.
  private func isOneWithAnother(_ id: String, _ history: Witness.History) -> Bool {
    guard history.facts.contains(where: { $0.field == "start" }) else {
      let isUntouched = history.facts.allSatisfy { $0.deed != .edit || $0.isGivenUp }
      return isUntouched && history.isSuccessor
    }
    return witness.histories.contains { $0.key != id && beganTogether(history, $0.value) }
  }

  // MARK: Fields

  private func isLost(_ fact: Witness.Fact, of id: String, _ history: Witness.History) -> Bool {
    guard fact.deed == .edit, !fact.isGivenUp else { return false }
    let record = screen.records[id]
    if record?[fact.field] ?? .null == fact.value { return false }
    if Screen.isText(fact.field), !fact.value.isNull { return !isAnywhere(fact.value) }

    if isInConflict(id) || losesToConcurrentWrite(fact, history) { return false }
    if losesToLaterCopy(fact, history) { return false }
    // A record that comes back from a tombstone has the annotations that were on it, and after a
    // purge its tags too.
    let hasBeenGone = !history.removers.isEmpty || history.wasTakenBack
    let isWrittenAnew =
      Screen.isText(fact.field) || (fact.field.hasPrefix("tag") && witness.hasPurged)
    if fact.value.isNull, hasBeenGone, isWrittenAnew { return false }
    guard history.isFast else { return true }

    // A goal goes with a run that is dropped.
    let hasEnded = history.facts.contains { $0.field == "end" }
    if fact.field == "goal", history.wasCancelled || (record == nil && !hasEnded) { return false }
    if fact.field == "goal", hasGoalOfTwin(id, history) { return false }
    if fact.field == "start", isOneWithAnother(id, history) { return false }
    if wasSplit(history) { return !isOnAnyFast(fact) && fact.field != "goal" }
    return record != nil || !(isOneWithAnother(id, history) || isOnAnyFast(fact))
  }

  /// Two starts that are one fast have one goal, which may be the one that was given with either.
  private func hasGoalOfTwin(_ id: String, _ history: Witness.History) -> Bool {
    let goal = screen.records[id]?["goal"]
    return witness.histories.contains { otherID, other in
      let gaveGoal = other.facts.contains { $0.field == "goal" && $0.value == goal }
      return otherID != id && gaveGoal && beganTogether(history, other)
    }
  }

  private func beganTogether(_ first: Witness.History, _ second: Witness.History) -> Bool {
    let starts = [first, second].map { history in
      history.facts.filter { $0.field == "start" }.compactMap { try? Instant(json: $0.value) }
    }
    return starts[0].contains { start in
      starts[1].contains { abs($0 - start) <= Self.sameFastWindow }
    }
  }

  /// Whether one machine had a fast begin after another had it end, which makes it two.
  private func wasSplit(_ history: Witness.History) -> Bool {
    let times = ["start", "end"].map { field in
      history.facts.filter { $0.field == field }.compactMap { try? Instant(json: $0.value) }
    }
    return times[0].contains { start in times[1].contains { $0 <= start } }
  }

  private func isOnAnyFast(_ fact: Witness.Fact) -> Bool {
    let isShown = screen.records.values.contains { $0[fact.field] ?? .null == fact.value }
    return isShown || screen.conflicts.contains { $0.other.start.json == fact.value }
  }

  /// A text may also be on the next to-do of its series, in the journal, or on a fast's other half.
  private func isAnywhere(_ text: JSON) -> Bool {
    let isShown = screen.records.values.contains { $0.values.contains(text) }
    return isShown
      || screen.conflicts.contains { $0.other.text?.contains(text.string ?? "") == true }
  }

  /// Only another edit can displace an edit. An undo, an import or a finish that left the field as
  /// it was cannot, except that the earlier of any two ends stands, and a list's new element stays.
  private func losesToConcurrentWrite(_ fact: Witness.Fact, _ history: Witness.History) -> Bool {
    let isElement = fact.field.hasPrefix("tag") || fact.field.hasPrefix("annotation")
    let losesToAny = fact.field == "end" || (isElement && fact.value.isNull)
    return history.facts.enumerated().contains { position, other in
      guard other.field == fact.field, other.value != fact.value, !fact.seen.contains(position)
      else {
        return false
      }
      let isOtherStore =
        other.machine != fact.machine || fact.isFromEarlierStore || other.isFromEarlierStore
      return other.deed == .tap || (isOtherStore && (other.deed == .edit || losesToAny))
    }
  }

  /// Of two stores with no common past, the copy that was changed later stands whole.
  private func losesToLaterCopy(_ fact: Witness.Fact, _ history: Witness.History) -> Bool {
    guard fact.isOutsideSync else { return false }
    let changed = history.copyTimes[fact.machine].flatMap(\.self) ?? Instant(seconds: 0)
    return history.facts.contains { other in
      // After its clock has stepped back, a store's own earlier export can pass for the later.
      let isOtherCopy = other.machine != fact.machine || other.at > fact.at
      return isOtherCopy && other.deed != .copy && other.at >= changed
    }
  }

  /// A value that was written once, and replaced by someone who saw it, must stay replaced.
  private func hasReturned(_ fact: Witness.Fact, of id: String, _ history: Witness.History) -> Bool
  {
    guard fact.isGivenUp, !fact.value.isNull, screen.records[id]?[fact.field] == fact.value,
      history.additions == 1, history.removers.isEmpty, !history.wasTakenBack
    else { return false }
    let sameField = history.facts.filter { $0.field == fact.field }
    let isOnlyOne = sameField.count { $0.value == fact.value } == 1
    // An undo gives way to a concurrent finish, which has the times that its machine knew.
    return isOnlyOne && !history.isFast
  }

  // MARK: Fasts and series

  private var lostHours: [String] {
    let recorded = screen.records.values.compactMap(\.hours)
    return witness.hours.compactMap { id, span in
      guard let history = witness.histories[id], !history.isUnknowable, !isInConflict(id),
        !recorded.contains(where: span.touches)
      else { return nil }
      let times = history.facts.filter { $0.value == span.start.json || $0.value == span.end.json }
      let isExcused = times.contains { fact in
        fact.isGivenUp || losesToLaterCopy(fact, history)
      }
      return isExcused ? nil : "The hours of \(id), from \(span.start) to \(span.end), are lost."
    }
  }

  /// A user can open a second to-do in a series by hand, as by an undo or an import.
  private var forkedSeries: [String] {
    let open = machines[0].state.todos.filter { item in
      guard let history = witness.histories[item.id], !history.isUnknowable else { return false }
      let isOnlyGenerated = history.facts.allSatisfy {
        $0.deed != .restore && $0.field != "completed"
      }
      return item.series != nil && item.recurrence != nil && !item.completed && isOnlyGenerated
        && history.additions == 1
    }
    let forks = Dictionary(grouping: open, by: \.seriesID).filter { _, items in
      Set(items.flatMap { witness.histories[$0.id]?.owners.keys.sorted() ?? [] }).count > 1
    }
    return forks.filter { $0.value.count > 1 }.keys.map { "The series \($0) has forked." }
  }
}
