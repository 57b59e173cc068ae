/// Tags that have been renamed or removed in the list of tags, and not yet on the records.
///
/// Finding a tag's records means going through them all. So the tag actions that follow each other
/// in a batch share one of these, and the records are gone through once.
struct Retagging {
  private struct Step {
    let old: String
    /// `nil` if the tag is to go.
    let new: String?
  }

  private var steps: [Step] = []

  /// If the new name is a tag already, the two become one.
  mutating func rename(_ old: Tag, to new: Tag, in transaction: inout Transaction) throws {
    _ = try transaction.state.tag(named: old.name)
    guard !old.name.isSame(as: new.name) else { return }
    transaction.remove(old)
    transaction.put(new)
    steps.append(Step(old: old.name, new: new.name))
  }

  mutating func remove(_ tag: Tag, in transaction: inout Transaction) throws {
    transaction.remove(try transaction.state.tag(named: tag.name))
    steps.append(Step(old: tag.name, new: nil))
  }

  /// Makes these the only tags.
  mutating func replaceAll(with names: [String], in transaction: inout Transaction) throws {
    let kept = Set(names.map { ExactText($0) })
    for tag in transaction.state.tags where !kept.contains(ExactText(tag.name)) {
      try remove(tag, in: &transaction)
    }
    try transaction.createTags(names)
  }

  /// Brings the records into line with the list.
  mutating func finish(in transaction: inout Transaction) throws {
    guard !steps.isEmpty else { return }
    let finalNames = finalNames
    for type in Catalog.taggedTypes {
      try transaction.retag(type, to: finalNames)
    }
    steps = []
  }

  /// What each name that any step touched has become in the end, or `nil` if it has gone.
  private var finalNames: [ExactText: String?] {
    var names: [ExactText: String?] = [:]
    // Going backwards, it is already known what becomes of each step's new name.
    for step in steps.reversed() {
      let final = step.new.flatMap { new in names[ExactText(new), default: new] }
      names.updateValue(final, forKey: ExactText(step.old))
    }
    return names
  }
}

extension Transaction {
  /// Runs `change`, and then has the records follow what it did to the tags.
  mutating func withRetagging<Value>(
    _ change: (inout Retagging, inout Transaction) throws -> Value
  ) throws -> Value {
    var retagging = Retagging()
    let value = try change(&retagging, &self)
    try retagging.finish(in: &self)
    return value
  }

  fileprivate mutating func retag<Kind: Tagged>(
    _: Kind.Type, to finalNames: [ExactText: String?]
  ) throws {
    for var record in state.records(Kind.self) {
      let names = record.tags.compactMap { name in finalNames[ExactText(name), default: name] }
      guard !names.elementsEqual(record.tags, by: { new, old in new.isSame(as: old) }) else {
        continue
      }
      record.tags = try Tag.names(names)
      record.altered = alterationTime ?? record.altered
      put(record)
    }
  }
}
