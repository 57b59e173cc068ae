extension Reversion {
  /// Words a step that completed one to-do as that, where its action's name only says "changed".
  mutating func nameCompletion() {
    guard step.summary.hasPrefix(TodoDefinitions.update.name) else { return }
    let changes = restored.changes(of: Item.self)
    for case (let before?, let after?) in changes where before.completed != after.completed {
      let wasCompletion = direction == .undo ? before.completed : after.completed
      guard wasCompletion else { return }
      headline = .todoDone
      // The two have the same text, so it is worth saying which is left.
      if let removed = changes.first(where: { $0.after == nil })?.before {
        remarks.append("#\(after.number) is open again, and #\(removed.number) is removed.")
      }
    }
  }
}
