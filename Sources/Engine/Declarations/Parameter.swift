/// A typed parameter of an action or a query.
package struct Parameter<Value: Sendable>: Declared {
  package private(set) var declaration: Declaration
  package let decode: @Sendable (JSON) throws -> Value

  package init(
    _ name: String, _ kind: Declaration.Kind, help: String, schema: JSON,
    decode: @escaping @Sendable (JSON) throws -> Value
  ) {
    declaration = Declaration(name: name, kind: kind, help: help, schema: schema)
    self.decode = decode
  }

  /// A parameter that takes any value of its type.
  package init(_ name: String, _ kind: Declaration.Kind, help: String) where Value: Coded {
    self.init(name, kind, help: help, schema: Value.schema) { json in try Value(json: json) }
  }

  /// The same parameter, which must be given.
  package var required: Parameter {
    var copy = self
    copy.declaration.isRequired = true
    return copy
  }

  /// The same parameter, for which `null` clears a field.
  package var nullable: NullableParameter<Value> { NullableParameter(base: self) }

  /// This parameter with a value, for ``Definition/command(_:)``.
  package func given(_ value: some Coded) -> WrittenArgument {
    WrittenArgument(name: declaration.name, value: value.json)
  }
}

/// A parameter that sets a field, clears it with `null`, or leaves it alone.
package struct NullableParameter<Value: Sendable>: Declared {
  package let base: Parameter<Value>

  package var declaration: Declaration {
    var declaration = base.declaration
    declaration.schema = declaration.schema.orNull
    declaration.isNullable = true
    return declaration
  }
}

/// One argument of a command.
package struct WrittenArgument {
  package let name: String
  package let value: JSON
}
