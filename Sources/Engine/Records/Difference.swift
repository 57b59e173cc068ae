/// The members that an edit has changed in a record, as JSON text.
///
/// It is found once, when the edit is made. It says whether there is an edit at all, it is what the
/// log keeps of the old record, and sync knows by it that two records had the same edit.
package final class Difference: Hashable, Sendable {
  /// Writes a difference, a member at a time.
  struct Writer {
    private var names: [String] = []
    private var before: [UInt8] = []
    private var after: [UInt8] = []

    /// `nil` says that the record lacks the member.
    mutating func add(_ name: String, from old: JSON?, to new: JSON?) {
      names.append(name)
      if let old { Self.append(name, old, to: &before) }
      if let new { Self.append(name, new, to: &after) }
    }

    consuming func finish() -> Difference {
      Difference(names: names, before: Self.closed(before), after: Self.closed(after))
    }

    /// A large change holds two of these for each record, so they get only a little room.
    private static func append(_ name: String, _ value: JSON, to object: inout [UInt8]) {
      object.reserveCapacity(64)
      object.append(object.isEmpty ? .ascii("{") : .ascii(","))
      object.append(key: name)
      value.write(to: &object)
    }

    private static func closed(_ object: consuming [UInt8]) -> [UInt8] {
      if object.isEmpty { object.append(.ascii("{")) }
      object.append(.ascii("}"))
      return object
    }
  }

  package let names: [String]
  /// An object of those members as they were.
  package let before: [UInt8]
  /// The same as they are now.
  package let after: [UInt8]

  private init(names: [String], before: [UInt8], after: [UInt8]) {
    self.names = names
    self.before = before
    self.after = after
  }

  static func between(_ old: JSON, _ new: JSON) -> Difference {
    var writer = Writer()
    for name in old.merging(new).object?.keys ?? [] where old.object?[name] != new.object?[name] {
      writer.add(name, from: old.object?[name], to: new.object?[name])
    }
    return writer.finish()
  }

  package static func == (left: Difference, right: Difference) -> Bool {
    left.before == right.before && left.after == right.after
  }

  package func hash(into hasher: inout Hasher) {
    after.withUnsafeBytes { bytes in hasher.combine(bytes: bytes) }
    before.withUnsafeBytes { bytes in hasher.combine(bytes: bytes) }
  }
}
