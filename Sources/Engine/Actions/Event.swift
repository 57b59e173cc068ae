/// Something that happened, however it was asked for. A `toggle` can raise `start`, for instance.
package struct Event: Coded, Equatable {
  /// Most are named after the plain action with that effect. Each has an ``EventDefinition``.
  package struct Name: RawRepresentable, Hashable, Sendable {
    package let rawValue: String

    package init(rawValue: String) {
      self.rawValue = rawValue
    }
  }

  package static var schema: JSON {
    ["type": "object", "required": ["name"], "additionalProperties": String.schema]
  }

  package let name: Name
  /// The record that it happened to.
  package let id: String?
  /// Further texts that a feature tells of it. The first names what it happened to.
  package let details: JSONObject

  package init(_ name: Name, id: String? = nil, details: JSONObject = JSONObject()) {
    self.name = name
    self.id = id
    self.details = details
  }

  package init(json: JSON) {
    var details = json.object ?? JSONObject()
    details["name"] = nil
    details["id"] = nil
    self.init(Name(rawValue: json["name"].string ?? ""), id: json["id"].string, details: details)
  }

  package var json: JSON {
    var members = JSONObject([(key: "name", value: name.rawValue.json)] + details)
    members["id"] = id?.json
    return .object(members)
  }

  /// What it happened to, if that has a name in place of an id.
  package var subject: String? { details.values.first?.string }

  /// Whether a watcher of `pointer` hears of this event even though it changed nothing there.
  func concerns(_ pointer: Pointer, in vocabulary: Vocabulary) -> Bool {
    guard let watchedKind = pointer.steps.first else { return true }
    let isAboutThatKind = vocabulary.event(named: name)?.about?.kind == watchedKind
    return isAboutThatKind && pointer.steps.dropFirst().allSatisfy { $0 == subject ?? id }
  }
}

// The events of the engine's own actions.
extension Event.Name {
  package static let undo: Self = Self(rawValue: "undo")
  package static let redo: Self = Self(rawValue: "redo")
  package static let wipe: Self = Self(rawValue: "wipe")
  package static let purge: Self = Self(rawValue: "purge")
  package static let `import`: Self = Self(rawValue: "import")
}
