import Core

/// One task of `task export`, with the to-do that it is if it stands by itself.
///
/// It is a class because copying thousands of them between lists takes a tenth of their reading.
final class TaskwarriorTask {
  /// The statuses that matter here. A task with any other is open.
  private enum Status: String {
    case completed
    case deleted
    case recurring
  }

  /// Members that become fields, or that Taskwarrior works out anew.
  private static let knownMembers: Set<String> = [
    "id", "uuid", "description", "status", "entry", "modified", "end", "due", "wait", "tags",
    "project", "priority", "annotations", "urgency", "mask", "imask", "recur", "rtype", "parent",
    "depends", "scheduled",
  ]

  private(set) var item: Item
  let isTemplate: Bool
  /// The UUID of the template, if it is one or an occurrence of one.
  let seriesID: String?
  /// How often it recurs, as it is written.
  let rule: String?
  /// For a template, how many occurrences Taskwarrior has made.
  let occurrenceCount: Int
  let due: Instant?
  let wait: Instant?
  /// The time after which it no longer recurs.
  let until: Instant?

  init(_ task: JSON, _ builder: inout ImportBuilder) throws {
    let text = try Refusal.naming("description") { try String(json: task[loosely: "description"]) }
    guard !Self.isDeleted(task) else { throw Refusal.invalid("\(text.quoted) was deleted.") }

    let created = try Self.time("entry", in: task, &builder)
    let id = Self.uuid(of: task) ?? builder.id(for: "\(created.json) \(text)")
    let plain = try Item(id: id, text: text, created: created ?? builder.options.now)
    isTemplate = Self.status(of: task) == .recurring
    rule = task[loosely: "recur"].string?.trimmed.nonEmpty
    occurrenceCount = task[loosely: "mask"].string?.utf8.count ?? 0
    let parent = Self.uuid(task[loosely: "parent"])
    seriesID = rule == nil ? nil : parent ?? id
    due = try Self.time("due", in: task, &builder)
    // A task is ready only once both times have come.
    let earliestTimes = try ["wait", "scheduled"].compactMap { name in
      try Self.time(name, in: task, &builder)
    }
    wait = earliestTimes.max()
    until = rule == nil ? nil : try Self.time("until", in: task, &builder)

    let completedAt = try Self.time("end", in: task, &builder)
    let changes = try Self.changes(for: task, due: due, wait: wait, zone: builder.options.zone)
    item = try plain.applying(changes, at: completedAt)
    let modified = try Self.time("modified", in: task, &builder)
    item.altered = modified == created ? nil : modified
    item.annotations = try Self.annotations(of: task)
    item.extras = Self.extras(of: task)
    remarkOnWaitLaterToday(&builder)
  }

  static func isDeleted(_ task: JSON) -> Bool {
    status(of: task) == .deleted
  }

  static func uuid(of task: JSON) -> String? {
    uuid(task[loosely: "uuid"])
  }

  /// Taskwarrior stores a day without a time as its local midnight.
  static func dueChange(_ due: Instant, zone: Zone) -> Item.Change {
    let local = zone.local(due)
    return local.time == 0 ? .due(local.day) : .dueAt(due, on: local.day)
  }

  /// Trying Taskwarrior's own spelling first takes a tenth off the import.
  private static func time(_ name: String, in task: JSON, _ builder: inout ImportBuilder) throws
    -> Instant?
  {
    let value = task[loosely: name]
    guard !value.isNull else { return nil }
    return try value.string.flatMap(Instant.init(compact:)) ?? builder.time(name, in: task)?.instant
  }

  private static func changes(
    for task: JSON, due: Instant?, wait: Instant?, zone: Zone
  ) throws -> [Item.Change] {
    var changes: [Item.Change] = [
      .completed(Self.status(of: task) == .completed),
      .tags(Self.tags(of: task)),
      .wait(wait.map { zone.local($0).day }),
      .after(try Self.prerequisites(of: task)),
    ]
    if let due { changes.append(Self.dueChange(due, zone: zone)) }
    changes.append(.priority(task[loosely: "priority"].string.flatMap(TaskwarriorPriority.letter)))
    return changes
  }

  private func remarkOnWaitLaterToday(_ builder: inout ImportBuilder) {
    let wording = Wording(now: builder.options.now, zone: builder.options.zone)
    guard let wait, wait > wording.now, item.wait == wording.today, !item.completed, !isTemplate
    else { return }
    builder.remark(
      "\(item.text.quoted) waits until \(wording.time(wait)). Vigil waits for days, so it shows now."
    )
  }

  private static func status(of task: JSON) -> Status? {
    Status(rawValue: task[loosely: "status"].string?.lowercased() ?? "")
  }

  private static func uuid(_ value: JSON) -> String? {
    guard let uuid = value.string?.lowercased() else { return nil }
    return Identifier.isWellFormed(uuid) ? uuid : nil
  }

  private static func tags(of task: JSON) -> [String] {
    let names = [task[loosely: "project"]] + task[loosely: "tags"].asList
    return names.compactMap { $0.string?.trimmed.nonEmpty }
  }

  /// Before Taskwarrior 2.6, they are one text with commas.
  private static func prerequisites(of task: JSON) throws -> [String] {
    let written = task[loosely: "depends"].asList.filter { !$0.isNull }
    let pieces = written.flatMap { value in (value.string ?? value.description).commaPieces }
    return try pieces.map { piece in
      guard let id = uuid(piece.json) else {
        throw Refusal.invalid("depends: \(piece.quoted) is not a task's UUID.")
      }
      return id
    }
  }

  private static func annotations(of task: JSON) throws -> [String] {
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
  private static func extras(of task: JSON) -> JSON {
    var extras = JSONObject()
    for (name, value) in task.object ?? JSONObject() {
      if value.isNull || knownMembers.contains(name.lowercased()) { continue }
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
