/// One member of a type's JSON form: a name, and the property that it stands for.
///
/// Encoding, decoding and the schema all come from this one declaration, so they cannot disagree.
///
/// It is a class because going through fields would otherwise copy each one's closures, which
/// takes 5% of the instructions for adding a to-do. `read` and `check` change nothing, but without
/// `inout` the compiler copies the whole for each field, which doubles the work of writing a to-do.
package final class Field<Whole: Sendable>: Sendable {
  package let name: String
  /// The name in quotes, with its colon.
  let keyText: [UInt8]
  /// Whether the member is left out while it is `null`, `false`, zero or an empty list.
  let isSparse: Bool
  /// Whether JSON without the member is refused, since the blank value would pass for a real one.
  package let isRequired: Bool
  package let schema: @Sendable () -> JSON
  package let read: @Sendable (inout Whole) -> JSON
  package let write: @Sendable (inout Whole, JSON) throws -> Void
  /// Refuses a value that could not be decoded again.
  package let check: @Sendable (inout Whole) throws -> Void

  /// The key path is an autoclosure, so that the compiler sees it where it is applied and reads the
  /// property directly. Making key paths at run time would double the instructions of a short-lived client.
  @inline(__always)
  package convenience init<Value: Coded>(
    _ name: String, _ path: @autoclosure @escaping @Sendable () -> WritableKeyPath<Whole, Value>,
    sparse: Bool = false, required: Bool = false
  ) {
    self.init(
      name, sparse: sparse, required: required,
      schema: { Value.schema },
      read: { whole in whole[keyPath: path()].json },
      write: { whole, json in whole[keyPath: path()] = try Value(json: json) },
      check: { whole in try whole[keyPath: path()].checkThatItDecodes() })
  }

  /// This does what the first would. But that would unwrap the value in generic code in another
  /// module, which takes a quarter of the instructions for writing a to-do.
  @inline(__always)
  package convenience init<Value: Coded>(
    _ name: String, _ path: @autoclosure @escaping @Sendable () -> WritableKeyPath<Whole, Value?>,
    sparse: Bool = false, required: Bool = false
  ) {
    self.init(
      name, sparse: sparse, required: required,
      schema: { Value?.schema },
      read: { whole in whole[keyPath: path()]?.json ?? .null },
      write: { whole, json in whole[keyPath: path()] = json.isNull ? nil : try Value(json: json) },
      check: { whole in try whole[keyPath: path()]?.checkThatItDecodes() })
  }

  /// The same for a list.
  @inline(__always)
  package convenience init<Value: Coded>(
    _ name: String, _ path: @autoclosure @escaping @Sendable () -> WritableKeyPath<Whole, [Value]>,
    sparse: Bool = false, required: Bool = false
  ) {
    self.init(
      name, sparse: sparse, required: required,
      schema: { [Value].schema },
      read: { whole in .array(whole[keyPath: path()].map { value in value.json }) },
      write: { whole, json in whole[keyPath: path()] = try [Value](json: json) },
      check: { whole in
        for value in whole[keyPath: path()] {
          try value.checkThatItDecodes()
        }
      })
  }

  /// A member that follows from the others, and that decoding passes over.
  package convenience init<Value: Coded>(
    derived name: String, sparse: Bool = false, _ value: @escaping @Sendable (Whole) -> Value
  ) {
    self.init(
      name, sparse: sparse, required: false, schema: { Value.schema },
      read: { whole in value(whole).json }, write: { _, _ in }, check: { _ in })
  }

  /// The fields of a part of the whole, as members of the whole's own object.
  @inline(__always)
  package static func inlining<Part: Fielded>(
    _ path: @autoclosure @escaping @Sendable () -> WritableKeyPath<Whole, Part>
  ) -> [Field] {
    Part.fields.map { field in
      Field(
        field.name, sparse: field.isSparse, required: field.isRequired, schema: field.schema,
        read: { whole in field.read(&whole[keyPath: path()]) },
        write: { whole, json in try field.write(&whole[keyPath: path()], json) },
        check: { whole in try field.check(&whole[keyPath: path()]) })
    }
  }

  package func value(in whole: Whole) -> JSON {
    var whole = whole
    return read(&whole)
  }

  private init(
    _ name: String, sparse: Bool, required: Bool,
    schema: @escaping @Sendable () -> JSON,
    read: @escaping @Sendable (inout Whole) -> JSON,
    write: @escaping @Sendable (inout Whole, JSON) throws -> Void,
    check: @escaping @Sendable (inout Whole) throws -> Void
  ) {
    self.name = name
    var keyText: [UInt8] = []
    keyText.append(key: name)
    self.keyText = keyText
    isSparse = sparse
    isRequired = required
    self.schema = schema
    self.read = read
    self.write = write
    self.check = check
  }
}
