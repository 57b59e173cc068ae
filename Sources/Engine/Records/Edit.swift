/// One record before and after a change. `nil` means that it was not there, or is gone.
package struct Edit: Sendable {
  package let type: any Record.Type
  package let key: String
  package let before: (any Row)?
  package private(set) var after: (any Row)?
  private var knownDifference: Difference?

  package init(type: any Record.Type, key: String, before: (any Row)?, after: (any Row)?) {
    self.type = type
    self.key = key
    self.before = before
    self.after = after
  }

  /// Whether clients can see the record.
  var isVisible: Bool { type.isVisible }
  /// Whether it belongs in the log, as all but bookkeeping does.
  package var isLogged: Bool { type.isLogged }
  package var address: Address { type.address(of: key) }

  /// What it changes in a numbered record, unless it adds or removes that.
  package var difference: Difference? {
    guard type.isNumbered, let before, let after else { return nil }
    return knownDifference ?? after.difference(from: before)
  }

  /// Finds the ``difference`` once, for all who ask later.
  mutating func keepDifference() {
    knownDifference = difference
  }

  /// Makes it end where a later edit of the same record does.
  fileprivate mutating func extend(by later: Edit) {
    after = later.after
    knownDifference = nil
  }

  package var changesSomething: Bool {
    if let knownDifference { return !knownDifference.names.isEmpty }
    return switch (before, after) {
    case (let before?, let after?): !before.hasSameJSON(as: after)
    case (nil, nil): false
    default: true
    }
  }

  /// Refuses a record that the next launch could not read.
  package func checkThatItLoads() throws {
    try Refusal.naming("This cannot be stored in \(type.kind)") { try after?.checkThatItDecodes() }
  }

  /// The RFC 6902 operations for a watcher of the part at `watched`, with paths relative to that.
  package func patch(under watched: Pointer) -> [JSON] {
    guard isVisible else { return [] }
    let pointer = type.pointer(toKey: key)
    var patch: [JSON] = []
    if let steps = watched.steps(after: pointer) {
      // The watched part is this record, or lies inside it. Where it is missing it reads as null.
      let old = before?.json.value(at: steps) ?? .null
      let new = after?.json.value(at: steps) ?? .null
      JSON.diff(old, new, at: [], into: &patch)
    } else if let steps = pointer.steps(after: watched) {
      // The record lies inside the watched part.
      JSON.diff(before?.json, after?.json, at: steps, into: &patch)
    }
    return patch
  }
}

/// Tells one record from every other, of any kind.
struct RecordID: Hashable {
  private let type: ObjectIdentifier
  private let key: ExactText

  init(_ edit: Edit) {
    type = ObjectIdentifier(edit.type)
    key = ExactText(edit.key)
  }

  init(_ row: any Row) {
    type = ObjectIdentifier(row.type)
    key = ExactText(row.key)
  }
}

extension [Edit] {
  /// One edit for each record, from how it began to how it ended, and none if those are the same.
  package var net: [Edit] {
    guard count > 1 else { return self }
    var merged: [Edit] = []
    merged.reserveCapacity(count)
    var positions = [RecordID: Int](minimumCapacity: count)
    var editedAgain: Set<Int> = []
    for edit in self {
      let id = RecordID(edit)
      if let position = positions[id] {
        merged[position].extend(by: edit)
        editedAgain.insert(position)
      } else {
        positions[id] = merged.count
        merged.append(edit)
      }
    }
    // One edit always changes something. Only several can cancel out.
    let cancelled = editedAgain.filter { !merged[$0].changesSomething }
    guard !cancelled.isEmpty else { return merged }
    return merged.indices.filter { !cancelled.contains($0) }.map { merged[$0] }
  }

  /// The records of one kind that changed.
  package func changes<Kind: Record>(of _: Kind.Type) -> [(before: Kind?, after: Kind?)] {
    of(Kind.self).map { edit in (before: edit.before?.record(), after: edit.after?.record()) }
  }

  /// The edits to records of one kind.
  package func of(_ type: any Record.Type) -> [Edit] {
    filter { edit in edit.type == type }
  }
}
