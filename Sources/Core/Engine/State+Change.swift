extension State {
  /// The vocabulary in which a state changes.
  public struct Change: Sendable {
    let apply: @Sendable (inout State) throws -> Void

    /// Adds a record, which is given its number.
    public static func add(_ subject: Subject) -> Change { Change(apply: subject.add) }
    /// Replaces the record that has the same id.
    public static func update(_ subject: Subject) -> Change { Change(apply: subject.update) }
    /// Removes the record that has the same id, and every reference to it.
    public static func remove(_ subject: Subject) -> Change { Change(apply: subject.remove) }
    /// Replaces a whole collection.
    public static func replace(_ collection: Replacement) -> Change {
      Change(apply: collection.apply)
    }
  }

  /// What a change adds, updates or removes, such as `.item(item)`.
  public struct Subject: Sendable {
    let add: @Sendable (inout State) throws -> Void
    let update: @Sendable (inout State) throws -> Void
    let remove: @Sendable (inout State) throws -> Void
  }

  /// A collection that a change replaces, such as `.tags(tags)`.
  public struct Replacement: Sendable {
    let apply: @Sendable (inout State) throws -> Void
  }

  /// Builds a state from a list of changes to a new one.
  public init(_ changes: [Change], at time: Instant? = nil) throws {
    self = try State().alter(changes, at: time)
  }

  /// The state after `changes`. Each record that really changes is stamped as altered at `time`, if one is given.
  public func alter(_ changes: Change..., at time: Instant? = nil) throws -> State {
    try alter(changes, at: time)
  }

  private func alter(_ changes: [Change], at time: Instant?) throws -> State {
    var state = self
    state.stamp = Stamp(now: time ?? Instant(seconds: 0))
    for change in changes { try state.apply(change) }
    state.outcome = Outcome()
    return state
  }

  mutating func apply(_ change: Change) throws { try change.apply(&self) }
}
