extension JSON {
  /// The document after an RFC 6902 patch. It throws if any operation fails.
  public func patched(with patch: [JSON]) throws -> JSON {
    var document = self
    for operation in patch { try document.perform(operation) }
    return document
  }

  /// The RFC 6902 patch that turns this document into `new`. An array that differs is replaced whole.
  public func patch(to new: JSON) -> [JSON] {
    var patch: [JSON] = []
    Self.diff(self, new, at: [], into: &patch)
    return patch
  }

  package static func diff(_ old: JSON?, _ new: JSON?, at steps: [String], into patch: inout [JSON])
  {
    var path: JSON { .string(Pointer(steps: steps).description) }
    switch (old, new) {
    case (.object(let old), .object(let new)):
      for (key, value) in old where new[key] != value {
        diff(value, new[key], at: steps + [key], into: &patch)
      }
      for (key, value) in new where old[key] == nil {
        diff(nil, value, at: steps + [key], into: &patch)
      }
    case (nil, let new?): patch.append(["op": "add", "path": path, "value": new])
    case (.some, nil): patch.append(["op": "remove", "path": path])
    case (let old?, let new?) where old != new:
      patch.append(["op": "replace", "path": path, "value": new])
    default: break
    }
  }

  private enum Splice {
    case add(JSON)
    case replace(JSON)
    case remove

    var value: JSON? {
      switch self {
      case .add(let value), .replace(let value): value
      case .remove: nil
      }
    }
  }

  /// Applies one operation in place, so that a mirror of a large state is not copied for each change.
  package mutating func perform(_ operation: JSON) throws {
    func member(_ key: String) throws -> JSON {
      try operation.object?[key] ?! Refusal(.badRequest, "A patch operation lacks \"\(key)\".")
    }
    func pointer(_ key: String) throws -> Pointer { try Pointer(String(json: member(key))) }
    func existing(_ pointer: Pointer) throws -> JSON {
      try value(at: pointer.steps) ?! Self.missing(pointer)
    }

    let path = try pointer("path")
    guard path.steps.count <= JSON.nestingLimit else {
      throw Refusal(.tooLarge, "A path is deeper than \(JSON.nestingLimit).")
    }
    switch operation["op"].string {
    case "add": try splice(.add(member("value")), path)
    case "replace": try splice(.replace(member("value")), path)
    case "remove": try splice(.remove, path)
    case "copy": try splice(.add(existing(pointer("from"))), path)
    case "move":
      let source = try pointer("from")
      let moved = try existing(source)
      guard path.steps(after: source)?.isEmpty != false else {
        throw Refusal(.badRequest, "A value cannot move into itself.")
      }
      try splice(.remove, source)
      try splice(.add(moved), path)
    case "test":
      guard try existing(path) == member("value") else {
        throw Refusal(.conflict, "The test of \(path) failed.")
      }
    default: throw Refusal(.badRequest, "Unknown patch operation \(operation["op"]).")
    }
  }

  private static func missing(_ pointer: Pointer) -> Refusal {
    Refusal(.notFound, "Nothing is at \(pointer).")
  }

  private mutating func splice(_ splice: Splice, _ path: Pointer, depth: Int = 0) throws {
    guard depth < path.steps.count else { return self = splice.value ?? .null }
    let (step, isLast) = (path.steps[depth], depth == path.steps.count - 1)
    if var members = object {
      self = .null
      defer { self = .object(members) }
      if isLast, case .add(let value) = splice { return members[step] = value }
      var child = try members[step] ?! Self.missing(path)
      if isLast { return members[step] = splice.value }
      members[step] = .null
      defer { members[step] = child }
      try child.splice(splice, path, depth: depth + 1)
    } else {
      var elements = try array ?! Self.missing(path)
      let index = try (step == "-" ? elements.count : Pointer.index(step)) ?! Self.missing(path)
      switch splice {
      case .add(let value) where isLast && index <= elements.count:
        elements.insert(value, at: index)
      case _ where index >= elements.count: throw Self.missing(path)
      case .remove where isLast: elements.remove(at: index)
      default: try elements[index].splice(splice, path, depth: depth + 1)
      }
      self = .array(elements)
    }
  }
}
