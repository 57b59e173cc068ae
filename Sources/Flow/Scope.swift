/// Where a child feature lives in its parent.
///
/// A scope has a path to the child's state, a way to `extract` the child's action from a parent's,
/// and a way to `embed` the child's answer in a parent's. One scope lifts both the child's reducer
/// and its middlewares.
///
/// An action for a child that is not there (a `nil`, a missing key, an index out of range) is
/// ignored.
public struct Scope<Parent, ParentAction, Child, ChildAction>: Sendable {
  typealias ChildReducer = (inout Child, ChildAction) throws -> Void

  /// The child that an action is for, as a middleware needs it.
  struct Focus {
    let state: Child
    let action: ChildAction
    /// Tells siblings apart, so that their effects do not cancel each other.
    let place: [AnyHashable]
    let embed: @Sendable (ChildAction) -> ParentAction
  }

  /// Runs a reducer, in place, on the child that an action is for.
  let update: @Sendable (inout Parent, ParentAction, ChildReducer) throws -> Void
  /// Finds the child that an action is for.
  let focus: @Sendable (Parent, ParentAction) -> Focus?

  /// A child that is always there.
  public static func part(
    _ path: any WritableKeyPath<Parent, Child> & Sendable,
    extract: @escaping @Sendable (ParentAction) -> ChildAction?,
    embed: @escaping @Sendable (ChildAction) -> ParentAction
  ) -> Scope {
    Scope(
      update: { parent, parentAction, reduce in
        guard let action = extract(parentAction) else { return }
        try reduce(&parent[keyPath: path], action)
      },
      focus: { parent, parentAction in
        guard let action = extract(parentAction) else { return nil }
        return Focus(state: parent[keyPath: path], action: action, place: [path], embed: embed)
      })
  }

  /// A child that may be absent.
  public static func optional(
    _ path: any WritableKeyPath<Parent, Child?> & Sendable,
    extract: @escaping @Sendable (ParentAction) -> ChildAction?,
    embed: @escaping @Sendable (ChildAction) -> ParentAction
  ) -> Scope {
    Scope(
      update: { parent, parentAction, reduce in
        guard let action = extract(parentAction) else { return }
        try parent[keyPath: path].modify { child in try reduce(&child, action) }
      },
      focus: { parent, parentAction in
        guard let action = extract(parentAction) else { return nil }
        guard let child = parent[keyPath: path] else { return nil }
        return Focus(state: child, action: action, place: [path], embed: embed)
      })
  }

  /// One of many children in a dictionary.
  public static func key<Key: Hashable & Sendable>(
    _ path: any WritableKeyPath<Parent, [Key: Child]> & Sendable,
    extract: @escaping @Sendable (ParentAction) -> (Key, ChildAction)?,
    embed: @escaping @Sendable (Key, ChildAction) -> ParentAction
  ) -> Scope {
    Scope(
      update: { parent, parentAction, reduce in
        guard let (key, action) = extract(parentAction) else { return }
        try parent[keyPath: path][key].modify { child in try reduce(&child, action) }
      },
      focus: { parent, parentAction in
        guard let (key, action) = extract(parentAction) else { return nil }
        guard let child = parent[keyPath: path][key] else { return nil }
        return Focus(
          state: child, action: action, place: [path, key],
          embed: { answer in embed(key, answer) })
      })
  }

  /// One of many children in an array.
  ///
  /// An effect answers to the index that it began at, so prefer a key if rows move.
  public static func index(
    _ path: any WritableKeyPath<Parent, [Child]> & Sendable,
    extract: @escaping @Sendable (ParentAction) -> (Int, ChildAction)?,
    embed: @escaping @Sendable (Int, ChildAction) -> ParentAction
  ) -> Scope {
    Scope(
      update: { parent, parentAction, reduce in
        guard let (index, action) = extract(parentAction) else { return }
        guard parent[keyPath: path].indices.contains(index) else { return }
        try reduce(&parent[keyPath: path][index], action)
      },
      focus: { parent, parentAction in
        guard let (index, action) = extract(parentAction) else { return nil }
        let children = parent[keyPath: path]
        guard children.indices.contains(index) else { return nil }
        return Focus(
          state: children[index], action: action, place: [path, index],
          embed: { answer in embed(index, answer) })
      })
  }
}

extension Optional {
  /// Changes the value, if there is one. It is taken out meanwhile, since a second reference would
  /// make `body` copy each collection that it changes.
  fileprivate mutating func modify(_ body: (inout Wrapped) throws -> Void) rethrows {
    guard var value = take() else { return }
    defer { self = value }
    try body(&value)
  }
}
