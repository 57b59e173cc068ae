/// How each ``TodoAction`` is written on the wire, and what `ctl` says of its reply.
enum TodoDefinitions {
  static let all: [Definition] = [add, update, remove, setFilter, remindLater]

  private static let text: Parameter<String> = Parameter("text", .text, help: "What is to be done.")
  static let completed: Parameter<Bool> = Parameter("completed", .flag, help: "Whether it is done.")
  private static let due: NullableParameter<When> =
    Parameter("due", .due, help: "A day or a time, or null for none.").nullable
  private static let priority: NullableParameter<String> =
    Parameter("priority", .text, help: "A letter, or null for none.").nullable

  private static let add: Definition = Definition(
    "todo.add", summary: "Adds a to-do.",
    parameters: [text.required, completed, due, Parameter.tags, priority, Parameter.newID]
  ) { arguments in
    try TodoAction.add(id: arguments[.newID], text: arguments.require(text), details(in: arguments))
  } sentence: { reply, wording in
    sentence("Added", try Item(json: reply["result"]), wording)
  }

  static let update: Definition = Definition(
    "todo.update", summary: "Changes a to-do. What is not given stays as it is.",
    parameters: [Parameter.id.required, text, completed, due, Parameter.tags, priority]
  ) { arguments in
    try TodoAction.update(arguments.require(.id), text: arguments[text], details(in: arguments))
  } sentence: { reply, wording in
    sentence(verb(forUpdate: reply.request), try Item(json: reply["result"]), wording)
  }
  .ifUnchanged { reply, _ in
    let item = try Item(json: reply["result"])
    let isAboutCompletion = !reply.request[completed.declaration.name].isNull
    let standing = item.completed ? "done" : "open"
    let how = isAboutCompletion ? standing : "so"
    return "Nothing changed: to-do #\(item.number), \(item.text.quoted), was already \(how)."
  }

  private static let remove: Definition = Definition(
    "todo.remove", summary: "Removes a to-do.", parameters: [Parameter.id.required]
  ) { arguments in
    try TodoAction.remove(arguments.require(.id))
  } sentence: { reply, wording in
    sentence("Removed", try Item(json: reply["result"]), wording)
  }

  private static let setFilter: Definition = Definition(
    "todo.filter", summary: "Sets which to-dos are listed.", parameters: [Parameter.filter.required]
  ) { arguments in
    try TodoAction.setFilter(arguments.require(.filter))
  } sentence: { reply, _ in
    "Lists now show \(try Filter(json: reply["result"]).rawValue) to-dos."
  }

  static let remindLater: Definition = .button("todo.later", parameters: [Parameter.id]) {
    arguments in try TodoAction.remindLater(id: arguments.require(.id).text)
  }

  private static func details(in arguments: Arguments) throws -> TodoAction.Details {
    try TodoAction.Details(
      completed: arguments[completed], due: arguments[due], tags: arguments[.tags],
      priority: arguments[priority])
  }

  /// A script may send `completed` along with any edit, so beside a text `false` is no news.
  private static func verb(forUpdate request: JSON) -> String {
    guard let isCompleted = request[completed.declaration.name].bool else { return "Updated" }
    if isCompleted { return "Completed" }
    let hasNewText = !request[text.declaration.name].isNull
    return hasNewText ? "Updated" : "Reopened"
  }

  /// As in `Added to-do #3: "Buy salt" +shop, due tomorrow.`
  private static func sentence(_ verb: String, _ item: Item, _ wording: Wording) -> String {
    var sentence = "\(verb) to-do #\(item.number): \(item.text.quoted)"
    for tag in item.tags {
      sentence += " +\(tag.sanitized)"
    }
    if let due = item.dueText(wording) { sentence += ", due \(due)" }
    return sentence + "."
  }
}
