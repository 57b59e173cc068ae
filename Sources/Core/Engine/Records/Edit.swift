/// One record before and after a change. A list of these is the write, the patch and the undo step.
package struct Edit: Sendable {
  package let type: any Record.Type
  package let key: String
  package let before: (any Row)?
  package var after: (any Row)?

  package var isVisible: Bool { type.layout != .hidden }

  var pointer: Pointer { Pointer(steps: type.layout == .single ? [type.kind] : [type.kind, key]) }
}

extension Edit {
  /// Reads the stored form: kind, key, before and after.
  package init(json: JSON) throws {
    guard let parts = json.array, parts.count == 4, let key = parts[1].string else {
      throw json.isNot("an edit")
    }
    let type = try Catalog.type(of: String(json: parts[0]))
    let rows = try parts[2...].map { $0.isNull ? nil : try type.row(key: key, json: $0) }
    self.init(type: type, key: key, before: rows[0], after: rows[1])
  }
}

extension [Edit] {
  /// One edit for each record, from its first state to its last, and none for a record that ended as it began.
  package var net: [Edit] {
    if count <= 8,
      indices.allSatisfy({ index in
        !self[..<index].contains { $0.type == self[index].type && $0.key == self[index].key }
      })
    {
      return self
    }
    var (net, positions) = ([Edit](), [String: [ExactText: Int]]())
    var revisited: Set<Int> = []
    for edit in self {
      if let position = positions[edit.type.kind]?[ExactText(edit.key)] {
        net[position].after = edit.after
        revisited.insert(position)
      } else {
        positions[edit.type.kind, default: [:]][ExactText(edit.key)] = net.count
        net.append(edit)
      }
    }
    guard !revisited.isEmpty else { return net }
    return net.enumerated().filter { !revisited.contains($0) || $1.before?.json != $1.after?.json }
      .map(\.element)
  }

  /// Calls `body` with each operation of the RFC 6902 patch for the part of the state at `watched`.
  package func forEachOperation(under watched: Pointer, _ body: (JSON) -> Void) {
    for edit in self where edit.isVisible {
      var (patch, pointer) = ([JSON](), edit.pointer)
      if let steps = watched.steps(after: pointer) {
        let (old, new) = (edit.before?.json.value(at: steps), edit.after?.json.value(at: steps))
        JSON.diff(old ?? .null, new ?? .null, at: [], into: &patch)
      } else if let steps = pointer.steps(after: watched) {
        JSON.diff(edit.before?.json, edit.after?.json, at: steps, into: &patch)
      }
      patch.forEach(body)
    }
  }

  /// The records of one kind that changed.
  func changes<Kind: Record>(of _: Kind.Type) -> [(before: Kind?, after: Kind?)] {
    filter { $0.type == Kind.self }.map { ($0.before?.record(), $0.after?.record()) }
  }
}
