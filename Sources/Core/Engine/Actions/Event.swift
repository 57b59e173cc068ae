/// Something that happened, however it was asked for. A `toggle` can raise `start`, for instance.
package struct Event: Coded, Equatable {
  /// The name of the plain action with that effect, or of an ``OwnEvent``.
  ///
  /// Each feature declares its names as constants.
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
  /// The timer that it happened to.
  package let timer: String?
  /// The record that it happened to.
  package let id: String?

  package init(_ name: Name, timer: String? = nil, id: String? = nil) {
    self.name = name
    self.timer = timer
    self.id = id
  }

  package init(json: JSON) {
    let name = Name(rawValue: json["name"].string ?? "")
    self.init(name, timer: json["timer"].string, id: json["id"].string)
  }

  package var json: JSON {
    var members = JSONObject()
    members["name"] = name.rawValue.json
    members["timer"] = timer?.json
    members["id"] = id?.json
    return .object(members)
  }

  /// Whether a watcher of `pointer` hears of this event even though it changed nothing there.
  func concerns(_ pointer: Pointer) -> Bool {
    guard let watchedKind = pointer.steps.first else { return true }
    let isAboutThatKind = Catalog.ownEvents.contains { event in
      event.name == name && event.about.kind == watchedKind
    }
    let subject = timer ?? id
    return isAboutThatKind && pointer.steps.dropFirst().allSatisfy { $0 == subject }
  }
}

/// Declares an event that has no action of its name, such as one that time or an effect raises.
struct OwnEvent: Sendable {
  let name: Event.Name
  /// Whoever watches this kind of record hears of the event.
  let about: any Record.Type

  init(_ name: Event.Name, about: any Record.Type) {
    self.name = name
    self.about = about
  }
}
