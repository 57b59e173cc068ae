@testable import Core

/// Follows each action from a page to the paired machine's screen. From there on, sync's ``Judge``
/// answers for it.
struct PhoneWitness {
  fileprivate struct Action {
    let page: String
    let entry: JSON
    /// The texts that its page had shown by then.
    let seen: Set<String>
    /// Whether the user has sent it again, over whatever had changed.
    let overrides: Bool
    var effects = 0
    /// Whether it came back to the page, was undone there, or was to be a no-op.
    var isExcused = false
  }

  private(set) var violations: [String] = []
  /// By the page's name and the action's number.
  private var actions: [String: Action] = [:]
  private var seen: [String: Set<String>] = [:]

  // MARK: Pages

  mutating func noteScreen(of page: SimulatedPage) {
    let records = ["todos", "entries", "fasts"].flatMap { list in page.shown[list].array ?? [] }
    let texts = records.compactMap { record in record["text"].string ?? record["note"].string }
    seen[page.name, default: []].formUnion(texts)
    for deed in page.deeds("returned") {
      actions[Self.key(page.name, deed["entry"]["number"])]?.isExcused = true
    }
  }

  /// Notes the action that the page has just taken.
  mutating func noteAction(on page: SimulatedPage, overrides: Bool = false) {
    guard let entry = page.shown["deeds"].array?.last?["entry"] else { return }
    actions[Self.key(page.name, entry["number"])] = Action(
      page: page.name, entry: entry, seen: seen[page.name] ?? [], overrides: overrides)
    actions[Self.key(page.name, entry["undoes"])]?.isExcused = true
    for (key, other) in actions where other.entry["id"] == entry["rewrites"] {
      actions[key]?.isExcused = true
    }
    // A start that is discarded before it arrives may be left out, with all that was done to it.
    guard ["reset", "history.remove"].contains(entry["request"]["action"].string) else { return }
    for (key, other) in actions
    where other.entry["fast"]["id"] == entry["fast"]["id"]
      || other.entry["id"] == entry["fast"]["id"]
    {
      actions[key]?.isExcused = true
    }
  }

  // MARK: The machine

  mutating func noteApplied(
    _ queued: PhoneOutbox.Entry, from before: Screen, to after: Screen, in state: State
  ) {
    guard
      let (key, action) = actions.first(where: { _, action in
        action.entry["id"].string == queued.id && action.entry["number"].int == queued.number
      })
    else { return violations.append("Nobody made the action \(queued.json).") }

    // A finish may have been applied with its start, as one past fast.
    let isLateAndApplied = queued.deed != nil && state.lateActions[queued.id]?.fate == .applied
    guard before.records != after.records || (isLateAndApplied && action.effects == 0) else {
      return
    }
    actions[key]?.effects += 1
    if action.effects > 0 { violations.append("\(key), \(queued.name), is applied twice.") }

    guard !action.overrides else { return }
    for text in before.texts.subtracting(after.texts) where !action.seen.contains(text) {
      violations.append("\(key), \(queued.name), overrode \(text.quoted), which it had not seen.")
    }
  }

  /// A start or a finish that did not apply at first may have done so now.
  mutating func noteLateActions(in state: State) {
    for (key, action) in actions where action.effects == 0 {
      let late = action.entry["id"].string.flatMap { id in state.lateActions[id] }
      if late?.fate == .applied { actions[key]?.isExcused = true }
    }
  }

  // MARK: At the end

  /// Every page has been heard by now, and has heard the answer.
  func violations(of page: SimulatedPage, pairedWith state: State) -> [String] {
    var violations = page.deeds("waiting").map { deed in "\(deed["entry"]) still waits." }
    for (key, action) in actions.sorted(by: { first, second in first.key < second.key })
    where action.page == page.name && action.effects == 0 && !action.isExcused && action.leavesTrace
    {
      violations.append("\(key), \(action.entry), is lost.")
    }

    func sorted(_ values: [JSON]?) -> [String] { (values ?? []).map(\.description).sorted() }
    let running = state.fast.isActive ? state.fast.start?.seconds : nil
    let comparisons = [
      ("to-dos", page.shown["todos"].array, state.todos.map(\.json)),
      ("entries", page.shown["entries"].array, state.entries.map(\.json)),
      ("running fast", [page.shown["running"]["start"]], [running.json]),
    ]
    for (name, shown, stored) in comparisons where sorted(shown) != sorted(stored) {
      violations.append("The \(name) on \(page.name): \(sorted(shown)), and not \(sorted(stored)).")
    }
    return violations
  }

  private static func key(_ page: String, _ number: JSON) -> String {
    "Action \(number) of \(page)"
  }
}

extension PhoneWitness.Action {
  /// Others, such as a removal, may find that it is so already.
  fileprivate var leavesTrace: Bool {
    let request = entry["request"]
    let hasText = !entry["words"].isNull || !request["text"].isNull || !request["note"].isNull
    return (hasText && !overrides) || ["start", "finish"].contains(request["action"].string)
  }
}

extension Screen {
  fileprivate var texts: Set<String> {
    Set(records.values.compactMap { fields in fields["text"]?.string ?? fields["note"]?.string })
  }
}
