/// A typed parameter of an action or a query.
struct Parameter<Value: Sendable>: Declared {
  private(set) var declaration: Declaration
  let decode: @Sendable (JSON) throws -> Value

  init(
    _ name: String, _ kind: Declaration.Kind, help: String, schema: JSON,
    decode: @escaping @Sendable (JSON) throws -> Value
  ) {
    declaration = Declaration(name: name, kind: kind, help: help, schema: schema)
    self.decode = decode
  }

  /// A parameter that takes any value of its type.
  init(_ name: String, _ kind: Declaration.Kind, help: String) where Value: Coded {
    self.init(name, kind, help: help, schema: Value.schema) { json in try Value(json: json) }
  }

  /// The same parameter, which must be given.
  var required: Parameter {
    var copy = self
    copy.declaration.isRequired = true
    return copy
  }

  /// The same parameter, for which `null` clears a field.
  var nullable: NullableParameter<Value> { NullableParameter(base: self) }

  /// This parameter with a value, for ``Definition/command(_:)``.
  func given(_ value: some Coded) -> WrittenArgument {
    WrittenArgument(name: declaration.name, value: value.json)
  }
}

/// A parameter that sets a field, clears it with `null`, or leaves it alone.
struct NullableParameter<Value: Sendable>: Declared {
  let base: Parameter<Value>

  var declaration: Declaration {
    var declaration = base.declaration
    declaration.schema = declaration.schema.orNull
    declaration.isNullable = true
    return declaration
  }
}

/// One argument of a command.
struct WrittenArgument {
  let name: String
  let value: JSON
}
