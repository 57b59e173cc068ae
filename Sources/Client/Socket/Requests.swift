import Core

/// Writes the requests that are not a single action. An argument that is `nil` is left out.
package enum Requests {
  package static func get(_ pointer: String, rev: Int? = nil) -> JSON {
    let request: JSON = ["get": pointer.json]
    return request.with("rev", rev?.json)
  }

  package static func batch(_ commands: [Command]) -> JSON {
    ["batch": .array(commands.map(\.json))]
  }

  package static func query(_ name: String, _ arguments: KeyValuePairs<String, JSON?>) -> JSON {
    var members = JSONObject()
    members["query"] = name.json
    for (key, value) in arguments {
      members[key] = value
    }
    return .object(members)
  }
}
