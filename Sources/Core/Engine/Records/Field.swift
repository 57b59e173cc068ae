/// One member of a type's JSON form: a name, and the property that it stands for.
///
/// Encoding, decoding and the schema all come from this one declaration, so they cannot disagree.
///
/// It is a class because going through fields would otherwise copy each one's closures, which
/// takes 5% of the instructions for adding a to-do.
package final class Field<Whole: Sendable>: Sendable {
  let name: String
  /// Whether the member is left out while it is `null`, `false`, zero or an empty list.
  let isSparse: Bool
  /// Whether JSON without the member is refused, since the blank value would pass for a real one.
  let isRequired: Bool
  let schema: @Sendable () -> JSON
  let read: @Sendable (Whole) -> JSON
  let write: @Sendable (inout Whole, JSON) throws -> Void
  /// Refuses a value that could not be decoded again.
  let check: @Sendable (Whole) throws -> Void

  init<Value: Coded>(
    _ name: String, _ path: any WritableKeyPath<Whole, Value> & Sendable, sparse: Bool = false,
    required: Bool = false
  ) {
    self.name = name
    isSparse = sparse
    isRequired = required
    schema = { Value.schema }
    write = { whole, json in whole[keyPath: path] = try Value(json: json) }

    guard let offset = MemoryLayout<Whole>.offset(of: path) else {
      read = { whole in whole[keyPath: path].json }
      check = { whole in try whole[keyPath: path].checkThatItDecodes() }
      return
    }
    // A stored property is read where it lies. Reading through the key path would take a tenth of
    // all the instructions for adding a to-do.
    read = { whole in Self.value(Value.self, at: offset, in: whole).json }
    check = { whole in try Self.value(Value.self, at: offset, in: whole).checkThatItDecodes() }
  }

  private static func value<Value>(_: Value.Type, at offset: Int, in whole: Whole) -> Value {
    withUnsafeBytes(of: whole) { bytes in bytes.load(fromByteOffset: offset, as: Value.self) }
  }
}
