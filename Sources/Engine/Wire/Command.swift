/// A request to change the store, by name and arguments, as it goes over the wire.
public struct Command: Sendable, Hashable {
  /// The action's name, such as `start`.
  public let name: String
  /// Its arguments.
  public let arguments: JSONObject

  /// Makes a command. An argument whose value is `nil` is left out.
  public init(_ name: String, _ arguments: KeyValuePairs<String, JSON?> = [:]) {
    var given = JSONObject()
    for case (let key, let value?) in arguments {
      given[key] = value
    }
    self.init(name, arguments: given)
  }

  /// Makes a command from arguments that are only known at run time.
  public init(_ name: String, arguments: JSONObject) {
    self.name = name
    self.arguments = arguments
  }

  /// Hashes the name.
  public func hash(into hasher: inout Hasher) {
    hasher.combine(name)
  }

  /// The command as a request, such as `{"action":"start","goal":"16h"}`.
  package var json: JSON {
    var members = JSONObject()
    members["action"] = name.json
    for (key, value) in arguments {
      members[key] = value
    }
    return .object(members)
  }
}

/// An action or a batch as it is written, without its conditions.
package enum WrittenAction: Sendable {
  case command(Command)
  case batch([Command])

  package var json: JSON {
    switch self {
    case .command(let command): command.json
    case .batch(let commands): ["batch": .array(commands.map(\.json))]
    }
  }
}
