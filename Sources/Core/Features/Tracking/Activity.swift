/// What the time of a run is spent on. A timer has it while it runs, and its record afterwards.
package struct Activity: Sendable, Equatable {
  package var note: String?
  package var tags: [String] = []
  /// The id of the to-do that is worked on.
  package var todo: String?

  /// What a timesheet has it under: its note, or else its tags.
  package var label: String? { note ?? tags.asTagWords.nonEmpty }

  /// As in `"Write the report" +acme`, ready to be shown.
  package var title: String {
    let parts = [note?.quoted, tags.asTagWords.sanitized.nonEmpty].compactMap(\.self)
    return parts.joined(separator: " ").nonEmpty ?? "time with no label"
  }

  func validate() throws {
    try note?.checkSize()
    try Tag.validate(tags)
    if let todo, !Identifier.isWellFormed(todo) {
      throw Refusal.invalid("todo: \(todo.quoted) is not a UUID in lower case.")
    }
  }
}

extension Activity {
  /// Work on a to-do has the text and the tags that the to-do has now.
  init(workingOn item: Item) {
    self.init(note: item.text, tags: item.tags, todo: item.id)
  }
}

extension Fast {
  package internal(set) var activity: Activity {
    get { Activity(note: note, tags: tags, todo: todo) }
    set {
      note = newValue.note
      tags = newValue.tags
      todo = newValue.todo
    }
  }
}

extension GoalTimer {
  package internal(set) var activity: Activity {
    get { Activity(note: note, tags: tags, todo: todo) }
    set {
      note = newValue.note
      tags = newValue.tags
      todo = newValue.todo
    }
  }
}

/// What an action does to a run's ``Activity``. What is not given stays as it is.
struct ActivityChanges {
  static let note = Parameter<String>("note", .text, help: "A note or a label, or null for none.")
    .nullable
  static let todo = Parameter.todo(
    help: "The to-do that is worked on, or null for none. It brings its text and its tags."
  ).nullable

  static let parametersOfNewRun: [any Declared] = [note, Parameter.tags, todo]
  static let parameters = parametersOfNewRun + [TagChanges.added, TagChanges.removed]

  private var note = Update<String>.keep
  private var tags: TagChanges?
  private var todo = Update<RecordReference>.keep

  init(note: Update<String> = .keep) {
    self.note = note
  }

  init(_ arguments: Arguments) throws {
    note = try arguments[Self.note]
    tags = try TagChanges(arguments)
    todo = try arguments[Self.todo]
  }

  func applied(to old: Activity, in state: State) throws -> Activity {
    var activity = old
    switch todo {
    case .keep: break
    case .clear: activity.todo = nil
    // A script may send back the id of a to-do that has been removed.
    case .set(let reference) where reference.text == old.todo: break
    case .set(let reference): activity = Activity(workingOn: try state.find(Item.self, reference))
    }
    if note.isGiven { activity.note = note.value?.trimmed.nonEmpty }
    if let tags { activity.tags = try Tag.names(tags.applied(to: activity.tags, in: state)) }
    return activity
  }
}

extension Parameter<RecordReference> {
  /// A to-do's id or number.
  static func todo(help: String) -> Parameter {
    Parameter("todo", .id, help: help, schema: id.declaration.schema, decode: id.decode)
  }
}
