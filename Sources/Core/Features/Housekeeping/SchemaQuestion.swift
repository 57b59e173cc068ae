/// The `schema` query: JSON Schema for every action, query and result, and for the state.
struct SchemaQuestion: StateQuestion {
  private static let dialect: JSON = "https://json-schema.org/draft/2020-12/schema"

  func answer(from state: State, at stamp: Stamp) -> JSON { Self.schema }

  fileprivate static var schema: JSON {
    let actions = Vocabulary.vigil.actions.map { action in (action.name, Self.schema(of: action)) }
    let results = Vocabulary.vigil.queries.map { query in
      (query.name, Self.resultSchema(of: query))
    }
    let queries = Vocabulary.vigil.queries.map { query in (query.name, Self.schema(of: query)) }
    return [
      "actions": .object(JSONObject(actions)),
      "queries": .object(JSONObject(queries)),
      "results": .object(JSONObject(results)),
      "events": Vocabulary.vigil.eventNames.json,
      "state": Self.stateSchema,
    ]
  }

  private static func resultSchema(of query: Query) -> JSON {
    query.resultSchema().with("$schema", dialect)
  }

  static var stateSchema: JSON {
    var properties = JSONObject()
    for type in Catalog.vigil.visibleTypes {
      switch type.layout {
      case .single: properties[type.kind] = type.schema
      case .collection:
        properties[type.kind] = ["type": "object", "additionalProperties": type.schema]
      }
    }
    let alwaysThere = Catalog.vigil.visibleTypes.filter { type in
      type.layout == .collection || !type.defaultRows.isEmpty
    }
    return [
      "$schema": dialect,
      "type": "object",
      "properties": .object(properties),
      "required": alwaysThere.map { $0.kind }.json,
    ]
  }

  private static func schema(of action: Definition) -> JSON {
    var properties = properties(verb: "action", names: action.names, action.parameters)
    properties["once"] = String.schema
    properties["ifRev"] = Int.schema
    properties["ifPath"] = String.schema
    properties["undoable"] = Bool.schema
    return request(action.summary, properties, action.parameters)
  }

  private static func schema(of query: Query) -> JSON {
    let properties = properties(verb: "query", names: [query.name], query.parameters)
    return request(query.summary, properties, query.parameters)
  }

  private static func properties(
    verb: String, names: [String], _ parameters: [Declaration]
  ) -> JSONObject {
    var properties = JSONObject()
    properties[verb] = ["enum": names.json]
    for parameter in parameters {
      properties[parameter.name] = parameter.schema.with("description", parameter.help.json)
    }
    properties["ref"] = ["type": ["string", "number", "boolean", "null"]]
    return properties
  }

  private static func request(
    _ summary: String, _ properties: JSONObject, _ parameters: [Declaration]
  ) -> JSON {
    [
      "$schema": dialect,
      "description": summary.json,
      "type": "object",
      "properties": .object(properties),
      "required": parameters.filter(\.isRequired).map(\.name).json,
      "additionalProperties": false,
    ]
  }
}

extension Vocabulary {
  /// The answer to the `schema` query.
  package static var schema: JSON { SchemaQuestion.schema }
}
