/// One member of a type's JSON form: a name, and the property that it stands for.
///
/// Encoding, decoding and the schema all come from this one declaration, so they cannot disagree.
///
/// `read` and `check` change nothing, but without `inout` the compiler copies the whole for each
/// field, which doubles the work of writing a to-do.
package final class Field<Whole: Sendable>: Sendable {
  package let name: String
  /// Whether the member is left out while it is `null`, `false`, zero or an empty list.
  package let isSparse: Bool
  /// Whether JSON without the member is refused, since the blank value would pass for a real one.
  package let isRequired: Bool
  package let schema: @Sendable () -> JSON
  package let read: @Sendable (inout Whole) -> JSON
  package let write: @Sendable (inout Whole, JSON) throws -> Void
  /// Whether `read` would give the same for both.
  package let isSame: @Sendable (inout Whole, inout Whole) -> Bool
  /// Refuses a value that could not be decoded again.
  package let check: @Sendable (inout Whole) throws -> Void

  /// For the engine's own few records. Core has a quicker version for the features'.
  convenience init<Value: Coded>(
    _ name: String, _ path: any WritableKeyPath<Whole, Value> & Sendable,
    sparse: Bool = false, required: Bool = false
  ) {
    self.init(
      name, sparse: sparse, required: required,
      schema: { Value.schema },
      read: { whole in whole[keyPath: path].json },
      write: { whole, json in whole[keyPath: path] = try Value(json: json) },
      check: { whole in try whole[keyPath: path].checkThatItDecodes() })
  }

  /// A member that follows from the others, and that decoding passes over.
  package convenience init<Value: Coded>(
    derived name: String, sparse: Bool = false, _ value: @escaping @Sendable (Whole) -> Value
  ) {
    self.init(
      name, sparse: sparse, required: false, schema: { Value.schema },
      read: { whole in value(whole).json }, write: { _, _ in }, check: { _ in })
  }

  /// Its value, unless that is left out of the JSON.
  func member(of whole: inout Whole) -> JSON? {
    let value = read(&whole)
    return isSparse && value.isEmpty ? nil : value
  }

  package func value(in whole: Whole) -> JSON {
    var whole = whole
    return read(&whole)
  }

  package init(
    _ name: String, sparse: Bool, required: Bool,
    schema: @escaping @Sendable () -> JSON,
    read: @escaping @Sendable (inout Whole) -> JSON,
    write: @escaping @Sendable (inout Whole, JSON) throws -> Void,
    isSame: (@Sendable (inout Whole, inout Whole) -> Bool)? = nil,
    check: @escaping @Sendable (inout Whole) throws -> Void
  ) {
    self.name = name
    isSparse = sparse
    isRequired = required
    self.schema = schema
    self.read = read
    self.write = write
    self.isSame = isSame ?? { first, second in read(&first) == read(&second) }
    self.check = check
  }
}
