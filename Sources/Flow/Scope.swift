/// Where a child feature lives in its parent. One scope lifts both the child's reducer and its middlewares.
///
/// An action for a child that is not there (a `nil`, a missing key, an index out of range) is ignored.
public struct Scope<Parent, ParentAction, Child, ChildAction>: Sendable {
  struct Focus {
    let state: Child
    let action: ChildAction
    /// Tells siblings apart, so that their effects do not cancel each other.
    let place: [AnyHashable]
    let embed: @Sendable (ChildAction) -> ParentAction
  }

  let update:
    @Sendable (inout Parent, ParentAction, (inout Child, ChildAction) throws -> Void) throws -> Void
  let focus: @Sendable (Parent, ParentAction) -> Focus?

  /// A child that is always there.
  public static func part(
    _ path: any WritableKeyPath<Parent, Child> & Sendable,
    extract: @escaping @Sendable (ParentAction) -> ChildAction?,
    embed: @escaping @Sendable (ChildAction) -> ParentAction
  ) -> Scope {
    Scope { parent, action, body in
      if let action = extract(action) { try body(&parent[keyPath: path], action) }
    } focus: { parent, action in
      extract(action).map {
        Focus(state: parent[keyPath: path], action: $0, place: [path], embed: embed)
      }
    }
  }

  /// A child that may be absent.
  public static func optional(
    _ path: any WritableKeyPath<Parent, Child?> & Sendable,
    extract: @escaping @Sendable (ParentAction) -> ChildAction?,
    embed: @escaping @Sendable (ChildAction) -> ParentAction
  ) -> Scope {
    Scope { parent, action, body in
      if let action = extract(action) { try parent[keyPath: path].modify { try body(&$0, action) } }
    } focus: { parent, action in
      guard let action = extract(action), let child = parent[keyPath: path] else { return nil }
      return Focus(state: child, action: action, place: [path], embed: embed)
    }
  }

  /// One of many children in a dictionary.
  public static func key<Key: Hashable & Sendable>(
    _ path: any WritableKeyPath<Parent, [Key: Child]> & Sendable,
    extract: @escaping @Sendable (ParentAction) -> (Key, ChildAction)?,
    embed: @escaping @Sendable (Key, ChildAction) -> ParentAction
  ) -> Scope {
    Scope { parent, action, body in
      if let (key, action) = extract(action) {
        try parent[keyPath: path][key].modify { try body(&$0, action) }
      }
    } focus: { parent, action in
      guard let (key, action) = extract(action), let child = parent[keyPath: path][key] else {
        return nil
      }
      return Focus(state: child, action: action, place: [path, key]) { embed(key, $0) }
    }
  }

  /// One of many children in an array. An effect answers to the index it began at, so prefer a key if rows move.
  public static func index(
    _ path: any WritableKeyPath<Parent, [Child]> & Sendable,
    extract: @escaping @Sendable (ParentAction) -> (Int, ChildAction)?,
    embed: @escaping @Sendable (Int, ChildAction) -> ParentAction
  ) -> Scope {
    Scope { parent, action, body in
      guard let (index, action) = extract(action), parent[keyPath: path].indices.contains(index)
      else { return }
      try body(&parent[keyPath: path][index], action)
    } focus: { parent, action in
      guard let (index, action) = extract(action), parent[keyPath: path].indices.contains(index)
      else { return nil }
      return Focus(state: parent[keyPath: path][index], action: action, place: [path, index]) {
        embed(index, $0)
      }
    }
  }
}

extension Optional {
  /// Takes the value out while it changes, so that its storage is not shared and need not be copied.
  fileprivate mutating func modify(_ body: (inout Wrapped) throws -> Void) rethrows {
    guard var value = take() else { return }
    defer { self = value }
    try body(&value)
  }
}
