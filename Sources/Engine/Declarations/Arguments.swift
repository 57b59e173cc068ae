/// A command's arguments, for a declaration to read one by one.
///
/// Making this refuses an argument that is unknown or missing. Reading one decodes it.
package struct Arguments {
  private let members: JSONObject

  package init(_ command: Command, for parameters: [Declaration]) throws {
    members = command.arguments
    for (key, _) in members {
      _ = try parameters.named(key, of: command.name)
    }
    for parameter in parameters where parameter.isRequired && given(parameter.name) == nil {
      throw Refusal.invalid(
        "\(command.name) needs the argument \(parameter.name). \(parameter.help)")
    }
  }

  /// The argument, if it was given.
  package subscript<Value>(parameter: Parameter<Value>) -> Value? {
    get throws {
      let name = parameter.declaration.name
      guard let json = given(name) else { return nil }
      return try Refusal.naming(name) { try parameter.decode(json) }
    }
  }

  package subscript<Value>(parameter: NullableParameter<Value>) -> Update<Value> {
    get throws {
      if let value = try self[parameter.base] { return .set(value) }
      let isNull = members[parameter.base.declaration.name] != nil
      return isNull ? .clear : .keep
    }
  }

  /// The argument of a parameter that is declared as required.
  package func require<Value>(_ parameter: Parameter<Value>) throws -> Value {
    guard let value = try self[parameter] else {
      throw Refusal.invalid("The argument \(parameter.declaration.name) is missing.")
    }
    return value
  }

  package func has(_ parameter: any Declared) -> Bool {
    given(parameter.declaration.name) != nil
  }

  /// Whether a flag was given as true.
  package func isSet(_ flag: Parameter<Bool>) throws -> Bool {
    try self[flag] ?? false
  }

  /// `null` counts as not given.
  private func given(_ name: String) -> JSON? {
    guard let json = members[name], !json.isNull else { return nil }
    return json
  }
}
