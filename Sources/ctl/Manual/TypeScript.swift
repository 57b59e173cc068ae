import Core

/// The schema as TypeScript types, against which the app is checked.
enum TypeScript {
  private static let indent = "  "

  /// Shapes that occur again and again are written once, under these names.
  private static let records: KeyValuePairs<String, JSON> = [
    "GoalTimer": GoalTimer.schema, "Fast": Fast.schema, "Todo": Item.schema, "Entry": Entry.schema,
    "Reading": Reading.schema, "CalendarDay": CalendarDay.schema, "Display": Display.schema,
    "Weather": Weather.schema, "Hint": Hint.schema, "ViewHead": ViewHead.schema,
    "ViewTables": AppView.Tables.schema, "Outbox": PhoneOutbox.schema,
  ]

  static var module: String {
    let schema = Vocabulary.schema
    let recordTypes = records.map { name, record in
      "export type \(name) = \(object(record, depth: 0));"
    }
    let requestTypes = [
      interface("Actions", of: schema["actions"], leavingOut: "action"),
      interface("Queries", of: schema["queries"], leavingOut: "query"),
      interface("Results", of: schema["results"]),
    ]
    let heading = "// Written by `ctl manual typescript`, from the daemon's schema."
    return ([heading] + recordTypes + requestTypes + [queriesWithZone]).joined(separator: "\n\n")
  }

  private static var queriesWithZone: String {
    let names = Vocabulary.vigil.queries.filter { query in
      query.parameters.contains { parameter in parameter.name == "zone" }
    }.map(\.name)
    return "export const queriesWithZone: readonly (keyof Queries)[] = \(names.json);"
  }

  /// A request's `verb` is its name, which is the member's key already.
  private static func interface(_ name: String, of schemas: JSON, leavingOut verb: String? = nil)
    -> String
  {
    let members = (schemas.object ?? JSONObject()).map { key, whole in
      let schema = verb.map { verb in whole.with("properties", whole["properties"].with(verb, nil))
      }
      return "\(indent)\(key.json): \(type(of: schema ?? whole, depth: 1));"
    }
    return "export interface \(name) {\n\(members.joined(separator: "\n"))\n}"
  }

  private static func type(of schema: JSON, depth: Int) -> String {
    if let choices = schema["anyOf"].array {
      return union(choices.map { choice in type(of: choice, depth: depth) })
    }
    if let values = schema["enum"].array { return union(values.map(\.description)) }
    let names = schema["type"].array ?? [schema["type"]]
    return union(names.map { name in type(named: name.string, of: schema, depth: depth) })
  }

  private static func type(named name: String?, of schema: JSON, depth: Int) -> String {
    switch name {
    case "integer", "number": "number"
    case "string": "string"
    case "boolean": "boolean"
    case "null": "null"
    case "array": "Array<\(type(of: schema["items"], depth: depth))>"
    case "object": recordName(of: schema) ?? object(schema, depth: depth)
    default: "unknown"
    }
  }

  private static func recordName(of schema: JSON) -> String? {
    guard !schema["properties"].isNull else { return nil }
    return records.first { _, record in record["properties"] == schema["properties"] }?.key
  }

  private static func object(_ schema: JSON, depth: Int) -> String {
    guard let properties = schema["properties"].object else {
      return "Record<string, \(type(of: schema["additionalProperties"], depth: depth))>"
    }
    let required = schema["required"].array ?? []
    let margin = String(repeating: indent, count: depth)
    let members = properties.map { key, member in
      let mark = required.contains(key.json) ? "" : "?"
      return "\(margin)\(indent)\(key)\(mark): \(type(of: member, depth: depth + 1));\n"
    }
    return "{\n\(members.joined())\(margin)}"
  }

  private static func union(_ types: [String]) -> String {
    types.runs(where: ==).compactMap(\.first).joined(separator: " | ")
  }
}
