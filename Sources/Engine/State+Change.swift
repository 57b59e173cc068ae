// How a program that uses Core as a library builds and alters a state. Each feature adds its own
// subjects, such as `.item(item)`. They run the same rules as the daemon's actions do.
extension State {
  package typealias Rule = @Sendable (inout Transaction) throws -> Void

  /// The vocabulary in which a state changes.
  public struct Change: Sendable {
    package let apply: Rule

    /// Adds a record, which is given its number.
    public static func add(_ subject: Subject) -> Change {
      Change(apply: subject.add)
    }

    /// Replaces the record that has the same id.
    public static func update(_ subject: Subject) -> Change {
      Change(apply: subject.update)
    }

    /// Removes the record that has the same id, and every reference to it.
    public static func remove(_ subject: Subject) -> Change {
      Change(apply: subject.remove)
    }

    /// Replaces a whole collection.
    public static func replace(_ collection: Replacement) -> Change {
      Change(apply: collection.apply)
    }
  }

  /// What a change adds, updates or removes, such as `.item(item)`.
  public struct Subject: Sendable {
    package let add: Rule
    package let update: Rule
    package let remove: Rule

    package init(add: @escaping Rule, update: @escaping Rule, remove: @escaping Rule) {
      self.add = add
      self.update = update
      self.remove = remove
    }
  }

  /// A collection that a change replaces, such as `.tags(tags)`.
  public struct Replacement: Sendable {
    package let apply: Rule

    package init(apply: @escaping Rule) {
      self.apply = apply
    }
  }

  /// The state after `changes`.
  ///
  /// Each record that really changes is stamped as altered at `time`, if one is given.
  public func alter(_ changes: Change..., at time: Instant? = nil) throws -> State {
    try applying(changes, at: time)
  }

  package func applying(_ changes: [Change], at time: Instant?) throws -> State {
    var transaction = Transaction(self, at: Stamp(now: time ?? Instant(seconds: 0)))
    transaction.alterationTime = time
    for change in changes {
      try change.apply(&transaction)
    }
    return transaction.state
  }
}
