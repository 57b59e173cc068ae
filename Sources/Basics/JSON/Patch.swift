extension JSON {
  /// The document after an RFC 6902 patch. It throws if any operation fails.
  package func patched(with patch: [JSON]) throws -> JSON {
    var document = self
    for operation in patch {
      try document.perform(operation)
    }
    return document
  }

  /// Applies one operation of a patch in place, so that a large document is not copied for it.
  package mutating func perform(_ operation: JSON) throws {
    let path = try operation.requiredPointer("path")
    guard path.steps.count <= JSON.nestingLimit else {
      throw Refusal(.tooLarge, "A path is deeper than \(JSON.nestingLimit).")
    }

    switch operation["op"].string {
    case "add":
      try apply(.add(operation.requiredMember("value")), at: path)
    case "replace":
      try apply(.replace(operation.requiredMember("value")), at: path)
    case "remove":
      try apply(.remove, at: path)
    case "copy":
      let copied = try existingValue(at: operation.requiredPointer("from"))
      try apply(.add(copied), at: path)
    case "move":
      try move(from: operation.requiredPointer("from"), to: path)
    case "test":
      guard try existingValue(at: path) == operation.requiredMember("value") else {
        throw Refusal(.conflict, "The test of \(path) failed.")
      }
    default:
      throw Refusal(.badRequest, "Unknown patch operation \(operation["op"]).")
    }
  }

  // MARK: Reading an operation

  private func requiredMember(_ key: String) throws -> JSON {
    guard let value = object?[key] else {
      throw Refusal(.badRequest, "A patch operation lacks \"\(key)\".")
    }
    return value
  }

  private func requiredPointer(_ key: String) throws -> Pointer {
    try Pointer(String(json: requiredMember(key)))
  }

  // MARK: Changing a document

  /// What happens at the end of a path. Every operation that changes a document is made of these.
  private enum Edit {
    case add(JSON)
    case replace(JSON)
    case remove

    /// What is at the path afterwards.
    var newValue: JSON? {
      switch self {
      case .add(let value), .replace(let value): value
      case .remove: nil
      }
    }
  }

  private func existingValue(at path: Pointer) throws -> JSON {
    guard let value = value(at: path.steps) else { throw Self.nothing(at: path) }
    return value
  }

  private mutating func move(from source: Pointer, to destination: Pointer) throws {
    let moved = try existingValue(at: source)
    if let stepsInside = destination.steps(after: source), !stepsInside.isEmpty {
      throw Refusal(.badRequest, "A value cannot move into itself.")
    }
    try apply(.remove, at: source)
    try apply(.add(moved), at: destination)
  }

  /// Applies `edit` below this value, which the first `depth` steps of `path` lead to.
  private mutating func apply(_ edit: Edit, at path: Pointer, depth: Int = 0) throws {
    guard depth < path.steps.count else {
      self = edit.newValue ?? .null
      return
    }
    if var members = object {
      // While `members` is the only reference to its storage, changing it copies nothing.
      self = .null
      defer { self = .object(members) }
      try Self.apply(edit, to: &members, at: path, depth: depth)
    } else if var elements = array {
      try Self.apply(edit, to: &elements, at: path, depth: depth)
      self = .array(elements)
    } else {
      throw Self.nothing(at: path)
    }
  }

  private static func apply(
    _ edit: Edit, to members: inout JSONObject, at path: Pointer, depth: Int
  ) throws {
    let key = path.steps[depth]
    let isLastStep = depth == path.steps.count - 1
    if isLastStep, case .add(let value) = edit {
      members[key] = value
      return
    }

    guard var child = members[key] else { throw nothing(at: path) }
    if isLastStep {
      members[key] = edit.newValue
      return
    }
    // The child is taken out while it changes, again so that nothing is copied.
    members[key] = .null
    defer { members[key] = child }
    try child.apply(edit, at: path, depth: depth + 1)
  }

  private static func apply(
    _ edit: Edit, to elements: inout [JSON], at path: Pointer, depth: Int
  ) throws {
    let step = path.steps[depth]
    let isLastStep = depth == path.steps.count - 1
    // A dash stands for the place after the last element.
    guard let index = step == "-" ? elements.count : Pointer.index(step) else {
      throw nothing(at: path)
    }
    if isLastStep, case .add(let value) = edit, index <= elements.count {
      elements.insert(value, at: index)
      return
    }

    guard index < elements.count else { throw nothing(at: path) }
    if isLastStep, case .remove = edit {
      elements.remove(at: index)
    } else {
      try elements[index].apply(edit, at: path, depth: depth + 1)
    }
  }

  private static func nothing(at path: Pointer) -> Refusal {
    Refusal(.notFound, "Nothing is at \(path).")
  }
}
