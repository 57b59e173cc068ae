// A hook or another machine may have changed a record since the step that is being taken back. So a
// field goes back only while it still has the value that the step wrote.
extension Record {
  /// This record without what a change from `before` to `after` did to it.
  package func takingBackFields(from before: Self, to after: Self) -> Self {
    guard !hasSameJSON(as: after) else { return before }
    let old = before.json
    let new = after.json
    let current = json

    var restored = current
    for group in Self.changedGroups(from: old, to: new) {
      if group.allSatisfy({ field in current[field] == new[field] }) {
        for field in group {
          restored = restored.with(field, old.object?[field])
        }
      } else if let field = group.first, old[field].array != nil || new[field].array != nil {
        let list = current[field].takingBackElements(from: old[field], to: new[field])
        restored = restored.with(field, list)
      }
    }
    // If old and new fields do not fit together, the record stays as it is.
    return (try? Self(key: key, json: restored)) ?? self
  }

  /// The fields that an edit changed, and that `restored` does not have as they were before it.
  static func fieldsLeft(by edit: Edit, in restored: any Row) -> [String] {
    guard let before = edit.before, let after = edit.after, !restored.hasSameJSON(as: before) else {
      return []
    }
    let old = before.json
    let current = restored.json
    let groups = changedGroups(from: old, to: after.json).filter { group in
      group.contains { field in current[field] != old[field] && current[field].array == nil }
    }
    return groups.compactMap(\.first)
  }

  /// The fields that differ, each together with those that it is linked to.
  private static func changedGroups(from old: JSON, to new: JSON) -> [[String]] {
    let fields = old.merging(new).object?.keys ?? []
    var groups: [[String]] = []
    for field in fields where old[field] != new[field] {
      let group = linkedFields.first { $0.contains(field) } ?? [field]
      if !groups.contains(group) { groups.append(group) }
    }
    return groups
  }
}

extension JSON {
  /// This list without the elements that a change added, and with those that it removed.
  fileprivate func takingBackElements(from old: JSON, to new: JSON) -> JSON {
    let oldElements = old.array ?? []
    let newElements = new.array ?? []
    let kept = (array ?? []).filter { oldElements.contains($0) || !newElements.contains($0) }
    let removed = oldElements.filter { !newElements.contains($0) && !kept.contains($0) }
    return .array(kept + removed)
  }
}
