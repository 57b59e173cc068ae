/// What everything but the reducer needs to know about a parameter.
package struct Declaration: Sendable {
  /// Tells `ctl` how to read a typed value.
  package enum Kind: Sendable, Equatable {
    case text
    case flag
    case number
    case duration
    case time
    case day
    case due
    case id
    case list
    case choice([String])
    case json
  }

  package let name: String
  package let kind: Kind
  package let help: String
  package var isRequired: Bool = false
  package var isNullable: Bool = false
  var schema: JSON
  var check: @Sendable (JSON) throws -> Void
}

protocol Declared: Sendable {
  var declaration: Declaration { get }
}

/// A typed parameter of an action or a query.
struct Parameter<Value>: Declared {
  private(set) var declaration: Declaration
  let decode: @Sendable (JSON) throws -> Value

  init(
    _ name: String, _ kind: Declaration.Kind, _ help: String, schema: JSON,
    decode: @escaping @Sendable (JSON) throws -> Value
  ) {
    declaration = Declaration(name: name, kind: kind, help: help, schema: schema) {
      _ = try decode($0)
    }
    self.decode = decode
  }

  init(_ name: String, _ kind: Declaration.Kind = .json, _ help: String = "") where Value: Coded {
    self.init(name, kind, help, schema: Value.schema) { try Value(json: $0) }
  }

  var required: Parameter {
    var copy = self
    copy.declaration.isRequired = true
    return copy
  }

  /// The same parameter, where `null` clears a field.
  var nullable: Parameter<Value?> {
    var copy = Parameter<Value?>(
      declaration.name, declaration.kind, declaration.help, schema: declaration.schema.orNull
    ) {
      $0.isNull ? nil : try decode($0)
    }
    copy.declaration.isNullable = true
    return copy
  }
}

extension Parameter<Int> {
  static func duration(_ name: String, _ help: String) -> Parameter {
    let schema: JSON = [
      "type": ["number", "string"], "minimum": 1, "maximum": Length.goals.upperBound.json,
    ]
    return Parameter(name, .duration, help, schema: schema) { try Length.goal(json: $0) }
  }

  static func count(_ name: String, _ help: String) -> Parameter {
    Parameter(name, .number, help, schema: ["type": "integer", "minimum": 0]) { json in
      try json.int.flatMap { $0 >= 0 ? $0 : nil } ?! json.isNot("a whole number from 0 up")
    }
  }
}

extension Parameter<String> {
  static let id: Parameter = Parameter(
    "id", .id, "Its id, its number, or `last` for the latest.",
    schema: ["type": ["string", "integer"]]
  ) {
    try $0.int.map(String.init) ?? String(json: $0)
  }

  static func name(_ name: String, _ help: String) -> Parameter {
    Parameter(name, .text, help, schema: ["type": "string", "minLength": 1]) {
      try String(json: $0).asName()
    }
  }
}

extension String {
  /// Trimmed, and refused if that leaves nothing.
  func asText() throws -> String {
    try checkSize()
    return try trimmed.nonEmpty ?! Refusal.invalid("The text is empty.")
  }

  /// The name of a timer or a tag.
  func asName() throws -> String {
    let name = try trimmed.nonEmpty ?! Refusal.invalid("The name is empty.")
    guard name.unicodeScalars.count <= Limit.name else {
      throw Refusal(.tooLarge, "A name may be \(Limit.name) characters long.")
    }
    return name
  }
}

/// A command's arguments, checked against its parameters.
struct Arguments {
  private let members: JSONObject
  let rows: [any Row]

  init(_ command: Command, for parameters: [Declaration], rows: [any Row] = []) throws {
    members = command.arguments
    self.rows = rows
    for (key, value) in members {
      let parameter = try parameters.named(key, of: command.name)
      if !value.isNull { try Refusal.naming(key) { try parameter.check(value) } }
    }
    for parameter in parameters
    where parameter.isRequired && members[parameter.name]?.isNull != false {
      throw Refusal.invalid(
        "\(command.name) needs the argument \(parameter.name). \(parameter.help)")
    }
  }

  /// The argument, if it was given. Unless the parameter is nullable, `null` counts as not given.
  subscript<Value>(parameter: Parameter<Value>) -> Value? {
    get throws {
      guard let json = members[parameter.declaration.name],
        !json.isNull || parameter.declaration.isNullable
      else {
        return nil
      }
      return try parameter.decode(json)
    }
  }

  func require<Value>(_ parameter: Parameter<Value>) throws -> Value {
    try self[parameter] ?! Refusal.invalid("The argument \(parameter.declaration.name) is missing.")
  }
}

extension [Declaration] {
  package func named(_ name: String, of action: String) throws -> Declaration {
    if let found = first(where: { $0.name == name }) { return found }
    guard !["once", "ifRev", "ifPath", "ref"].contains(name) else {
      throw Refusal.invalid(
        "\(name) goes beside a whole action or batch, not inside one of its parts or a query.")
    }
    guard !isEmpty else {
      throw Refusal.invalid("\(action) takes no arguments, but got \(name.quoted).")
    }
    throw Refusal.invalid(
      "\(action) has no argument \(name.quoted).\(map(\.name).suggestion(for: name))")
  }
}
