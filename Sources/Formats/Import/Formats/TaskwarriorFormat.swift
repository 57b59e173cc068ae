import Core

/// The JSON of `task export`. Each task becomes a to-do, under its own UUID.
///
/// The project becomes a tag. Members that a to-do has no field for are kept as its extras.
struct TaskwarriorFormat: ImportFormat {
  /// Members that become fields, or that Taskwarrior works out anew.
  private static let knownMembers: Set<String> = [
    "id", "uuid", "description", "status", "entry", "modified", "end", "due", "tags", "project",
    "priority", "annotations", "urgency", "mask", "imask",
  ]

  /// The statuses that matter here. A task with any other is open.
  private enum Status: String {
    case completed
    case deleted
    case recurring
  }

  func read(_ file: ImportFile) throws -> Import? {
    guard let json = try file.json(), json.itemsHave("description"),
      json.itemsHave("status") || json.itemsHave("uuid")
    else { return nil }

    var builder = ImportBuilder(file.options)
    builder.readItems(json.items, readTask)
    return builder.result(as: .taskwarrior)
  }

  private func readTask(_ task: JSON, into builder: inout ImportBuilder) throws {
    let text = try Refusal.naming("description") { try String(json: task[loosely: "description"]) }
    let status = Status(rawValue: task[loosely: "status"].string?.lowercased() ?? "")
    if status == .deleted {
      throw Refusal.invalid("\(text.quoted) was deleted.")
    }
    if status == .recurring {
      throw Refusal.invalid(
        "\(text.quoted) is the template of a recurring task; its occurrences are imported.")
    }

    let created = try builder.moment("entry", in: task)?.instant
    let id = uuid(of: task) ?? builder.id(for: "\(created.json) \(text)")
    var item = try Item(id: id, text: text, created: created ?? builder.options.now)

    var changes: [Item.Change] = [.completed(status == .completed), .tags(tags(of: task))]
    if let due = try builder.moment("due", in: task) {
      changes.append(dueChange(due.instant, zone: builder.options.zone))
    }
    if let priority = task[loosely: "priority"].string, Item.isPriority(priority) {
      changes.append(.priority(priority))
    }
    let completedAt = try builder.moment("end", in: task)?.instant
    item = try item.applying(changes, at: completedAt)

    let modified = try builder.moment("modified", in: task)?.instant
    item.altered = modified == created ? nil : modified
    item.annotations = try annotations(of: task)
    item.extras = extras(of: task)
    builder.add(item)
  }

  private func uuid(of task: JSON) -> String? {
    guard let uuid = task[loosely: "uuid"].string?.lowercased() else { return nil }
    return Identifier.isWellFormed(uuid) ? uuid : nil
  }

  private func tags(of task: JSON) -> [String] {
    let names = [task[loosely: "project"]] + task[loosely: "tags"].asList
    return names.compactMap { $0.string?.trimmed.nonEmpty }
  }

  /// Taskwarrior stores a day without a time as its local midnight.
  private func dueChange(_ due: Instant, zone: Zone) -> Item.Change {
    let local = zone.local(due)
    return local.time == 0 ? .due(local.day) : .dueAt(due, on: local.day)
  }

  private func annotations(of task: JSON) throws -> [String] {
    let annotations = task[loosely: "annotations"].array ?? []
    let texts = annotations.compactMap { annotation in
      annotation.string ?? annotation[loosely: "description"].string
    }
    for text in texts {
      try text.checkSize()
    }
    return texts
  }

  /// An object of texts, or `null` if the task has nothing more.
  private func extras(of task: JSON) -> JSON {
    var extras = JSONObject()
    for (name, value) in task.object ?? JSONObject() {
      if value.isNull || Self.knownMembers.contains(name.lowercased()) { continue }
      let texts = value.asList.map { element in element.string ?? element.description }
      extras[name] = texts.joined(separator: ",").json
    }
    // Users can define priorities of their own, which a to-do cannot have.
    if let priority = task[loosely: "priority"].string?.nonEmpty, !Item.isPriority(priority) {
      extras["priority"] = priority.json
    }
    return extras.count == 0 ? .null : .object(extras)
  }
}

extension JSON {
  /// The elements of an array, or any other value as a list of one.
  fileprivate var asList: [JSON] { array ?? [self] }
}
