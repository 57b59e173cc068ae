// Fields from key paths. The compiler reads a property directly only if it can inline these, which
// it cannot from another module. In the engine they would make an action take a third longer.
extension Field {
  /// The key path is an autoclosure, so that the compiler sees it where it is applied and reads the
  /// property directly. Making key paths at run time would slow each start of a client.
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
      isSame: { first, second in first[keyPath: path()].hasSameJSON(as: second[keyPath: path()]) },
      check: { whole in try whole[keyPath: path()].checkThatItDecodes() })
  }

  /// This does what the first would. But that would unwrap the value in generic code in another
  /// module, which is a quarter of the work of writing a to-do.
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
      isSame: { first, second in
        guard let own = first[keyPath: path()], let other = second[keyPath: path()] else {
          return first[keyPath: path()] == nil && second[keyPath: path()] == nil
        }
        return own.hasSameJSON(as: other)
      },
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
      isSame: { first, second in
        first[keyPath: path()].elementsEqual(second[keyPath: path()]) { own, other in
          own.hasSameJSON(as: other)
        }
      },
      check: { whole in
        for value in whole[keyPath: path()] {
          try value.checkThatItDecodes()
        }
      })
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
}
