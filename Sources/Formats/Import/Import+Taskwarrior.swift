import Core

extension Import {
  /// Members that become fields, or that Taskwarrior works out anew.
  private static let knownTaskMembers: Set<String> = [
    "id", "uuid", "description", "status", "entry", "modified", "end", "due", "tags", "project",
    "priority",
    "annotations", "urgency",
    "mask", "imask",
  ]

  mutating func readTask(_ task: JSON) throws {
    let text = try Refusal.naming("description") { try String(json: task[loosely: "description"]) }
    let status = task[loosely: "status"].string?.lowercased()
    guard status != "deleted" else { throw Refusal.invalid("\(text.quoted) was deleted.") }
    guard status != "recurring" else {
      throw Refusal.invalid(
        "\(text.quoted) is the template of a recurring task; its occurrences are imported.")
    }
    let created = try time(task, "entry")?.instant
    let uuid = task[loosely: "uuid"].string.map { $0.lowercased() }.flatMap {
      Identifier.isWellFormed($0) ? $0 : nil
    }
    var item = try Item(
      id: uuid ?? id(for: "\(created.json) \(text)"), text: text, created: created ?? options.now)
    let tags = task[loosely: "tags"].array ?? [task[loosely: "tags"]]
    var changes: [Item.Change] = [
      .completed(status == "completed"),
      .tags(([task[loosely: "project"]] + tags).compactMap { $0.string?.trimmed.nonEmpty }),
    ]
    if let due = try time(task, "due")?.instant {
      // Taskwarrior stores a day as its local midnight.
      let local = options.zone.local(due)
      changes.append(local.time == 0 ? .due(local.day) : .dueAt(due, on: local.day))
    }
    var extras = (task.object ?? JSONObject()).filter {
      !Self.knownTaskMembers.contains($0.key.lowercased()) && !$0.value.isNull
    }
    if let priority = task[loosely: "priority"].string?.nonEmpty {
      if priority.utf8.count == 1, priority.utf8.allSatisfy(\.isLetter) {
        changes.append(.priority(priority))
      } else {
        extras.append(("priority", priority.json))
      }
    }
    item = try item.applying(changes, at: time(task, "end")?.instant)
    item.altered = try time(task, "modified").flatMap { $0.instant == created ? nil : $0.instant }
    item.annotations = try [String](
      json: (task[loosely: "annotations"].array ?? []).compactMap {
        $0.string ?? $0[loosely: "description"].string
      }
      .json)
    let pairs = extras.map { key, value in
      (
        key,
        (value.array ?? [value]).map { $0.string ?? $0.description }.joined(separator: ",").json
      )
    }
    item.extras = pairs.isEmpty ? .null : .object(JSONObject(pairs))
    rows.append(item.row)
  }
}
