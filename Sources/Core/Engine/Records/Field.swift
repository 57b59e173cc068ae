/// One member of a type's JSON form: a name, and the property that it stands for.
///
/// Encoding, decoding and the schema all come from this one declaration, so they cannot disagree.
package struct Field<Whole: Sendable>: Sendable {
  let name: String
  /// Whether the member is left out while it is `null`, `false`, zero or an empty list.
  let isSparse: Bool
  /// Whether JSON without the member is refused, since the blank value would pass for a real one.
  let isRequired: Bool
  let schema: @Sendable () -> JSON
  let read: @Sendable (Whole) -> JSON
  let write: @Sendable (inout Whole, JSON) throws -> Void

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
      return
    }
    // A stored property is read where it lies. Reading through the key path would take a tenth of
    // all the instructions for adding a to-do.
    read = { whole in
      withUnsafeBytes(of: whole) { bytes in bytes.load(fromByteOffset: offset, as: Value.self).json
      }
    }
  }
}
