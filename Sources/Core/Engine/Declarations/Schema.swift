extension Catalog {
  package static var schema: JSON {
    let parts = visibleTypes.map { type -> (String, JSON) in
      (
        type.kind,
        type.layout == .single
          ? type.schema : ["type": "object", "additionalProperties": type.schema]
      )
    }
    return [
      "actions": .object(
        JSONObject(
          actions.map { ($0.name, request("action", $0.names, $0.summary, $0.parameters)) })),
      "queries": .object(
        JSONObject(
          queries.map { ($0.name, request("query", [$0.name], $0.summary, $0.parameters)) })),
      "events": events.json,
      "state": [
        "$schema": dialect, "type": "object", "properties": .object(JSONObject(parts)),
        "required": parts.map(\.0).json,
      ],
    ]
  }

  private static let dialect: JSON = "https://json-schema.org/draft/2020-12/schema"

  private static func request(
    _ verb: String, _ names: [String], _ summary: String, _ parameters: [Declaration]
  ) -> JSON {
    var properties = JSONObject()
    properties[verb] = ["enum": names.json]
    for parameter in parameters {
      properties[parameter.name] = parameter.schema.with("description", parameter.help.json)
    }
    properties["ref"] = ["type": ["string", "number", "boolean", "null"]]
    if verb == "action" {
      properties["once"] = String.schema
      properties["ifRev"] = Int.schema
      properties["ifPath"] = String.schema
    }
    return [
      "$schema": dialect, "description": summary.json, "type": "object",
      "properties": .object(properties),
      "required": parameters.filter(\.isRequired).map(\.name).json, "additionalProperties": false,
    ]
  }
}
