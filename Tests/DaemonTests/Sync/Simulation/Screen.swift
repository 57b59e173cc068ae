@testable import Core

/// What one machine shows its user at one time. It goes by the state's JSON and the conflicts.
struct Screen {
  typealias Fields = [String: JSON]

  static let kinds = ["history", "todos", "entries", "measurements"]

  /// By the record's id. The running fast is among them, with no `end`.
  private(set) var records: [String: Fields] = [:]
  private(set) var numbers: [String: String] = [:]
  /// When each record says that it was last changed.
  private(set) var altered: [String: Instant] = [:]
  /// The records that stay as they were until a late file arrives.
  private(set) var waiting: Set<String> = []
  /// The to-dos that a repeating one has added.
  let successors: Set<String>
  let conflicts: [SyncConflict]

  init(_ state: State) {
    for kind in Self.kinds {
      for (id, record) in state.value(at: Pointer(steps: [kind]))?.object ?? JSONObject() {
        records[id] = Self.fields(of: record)
        numbers[id] = "\(kind) \(record["number"])"
        altered[id] = try? Instant(json: record["altered"])
        if state.ledger["\(kind)/\(id)"]?.isWaiting ?? false { waiting.insert(id) }
      }
    }
    if state.fast.isActive, let run = state.fast.run {
      records[run] = Self.fields(of: state.fast.json)
    }
    successors = Set(state.todos.filter { $0.series != nil }.map(\.id))
    conflicts = state.syncConflicts.filter { $0.reason != .overlap }
  }

  /// The fields that a user sets. Each tag and each annotation is one.
  static func fields(of record: JSON) -> Fields {
    var fields: Fields = [:]
    for name in [
      "text", "note", "completed", "priority", "repeat", "value", "start", "end", "goal",
    ]
    where !record[name].isNull && record[name] != false {
      fields[name] = record[name]
    }
    if !record["due"].isNull { fields["due"] = [record["due"], record["dueAt"]] }
    for tag in record["tags"].array ?? [] {
      // As bytes, since Swift takes composed and decomposed accents for the same.
      fields["tag \(tag.bytes)"] = true
    }
    for annotation in record["annotations"].array ?? [] {
      fields["annotation \(annotation)"] = annotation
    }
    return fields
  }

  static func isText(_ field: String) -> Bool {
    field == "text" || field == "note" || field.hasPrefix("annotation")
  }

  /// All that travels. Numbers, alerts and goals from settings are each machine's own.
  static func sharedParts(of state: State) -> JSON {
    let json = state.json
    var shared: JSON = ["tags": json["tags"], "conflicts": state.syncConflicts.map(\.id).json]
    for kind in kinds {
      let records = (json[kind].object ?? JSONObject()).map {
        ($0.key, $0.value.with("number", nil))
      }
      shared = shared.with(kind, .object(JSONObject(records)))
    }
    var fast = json["timers"]["fast"].with("goalReached", nil)
    if fast["phase"] != "running" { fast = fast.with("goal", nil) }
    return shared.with("fast", fast).with("stopwatch", state.stopwatch.json)
  }
}

extension Screen.Fields {
  var start: Instant? { self["start"].flatMap { try? Instant(json: $0) } }

  /// A finished fast's hours.
  var hours: TimeSpan? {
    guard let start, let end = self["end"].flatMap({ try? Instant(json: $0) }) else { return nil }
    return TimeSpan(start: start, end: end)
  }
}

extension TimeSpan {
  /// A fast that lasted no time counts too.
  func touches(_ other: TimeSpan) -> Bool {
    start <= other.end && other.start <= end
  }
}
