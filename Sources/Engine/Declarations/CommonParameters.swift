// Parameters that several features use.

extension Parameter<Int> {
  package static let limit: Parameter = .count("limit", help: "At most this many.")

  /// A whole number from zero up.
  package static func count(_ name: String, help: String) -> Parameter {
    Parameter(name, .number, help: help, schema: ["type": "integer", "minimum": 0]) { json in
      guard let count = json.int, count >= 0 else { throw json.isNot("a whole number from 0 up") }
      return count
    }
  }
}

extension Parameter<RecordReference> {
  package static let id: Parameter = Parameter(
    "id", .id, help: "Its id, its number, or `last` for the latest.",
    schema: ["type": ["string", "integer"]]
  ) { json in
    if let number = json.int { return RecordReference(String(number)) }
    return RecordReference(try String(json: json))
  }
}

extension Parameter<String> {
  /// Lets a client choose a new record's id.
  package static let newID: Parameter = Parameter(
    "id", .text, help: "A UUID for it; a new one unless given.", schema: String.schema
  ) { json in
    guard let id = json.string?.lowercased(), Identifier.isWellFormed(id) else {
      throw json.isNot("a UUID")
    }
    return id
  }

  /// The name of something, which is trimmed and may not be empty.
  package static func name(_ name: String, help: String) -> Parameter {
    Parameter(name, .text, help: help, schema: ["type": "string", "minLength": 1]) { json in
      try String(json: json).asName()
    }
  }
}
