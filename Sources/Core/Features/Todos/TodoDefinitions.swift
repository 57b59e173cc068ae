/// How each ``TodoAction`` is written on the wire, and what a client says of its reply.
enum TodoDefinitions {
  static let all: [Definition] = [add, update, annotate, remove, setFilter, remindLater]

  private static let text: Parameter<String> = Parameter("text", .text, help: "What is to be done.")
  static let completed: Parameter<Bool> = Parameter("completed", .flag, help: "Whether it is done.")
  private static let due: NullableParameter<When> =
    Parameter("due", .due, help: "A day or a time, or null for none.").nullable
  private static let priority: NullableParameter<String> =
    Parameter("priority", .text, help: "A letter, or null for none.").nullable
  private static let recurrence: NullableParameter<RepeatRule> = Parameter(
    "repeat", .rule,
    help: """
      `daily`, `weekdays`, `weekly`, `monthly`, `yearly`, `eom` for each month's last day, days \
      such as `mon,wed,fri`, a length such as `3d`, or null.
      """
  ).nullable
  private static let repeatFrom: Parameter<Recurrence.Origin> = Parameter(
    "repeatFrom", .choice(Recurrence.Origin.allCases.map(\.rawValue)),
    help: "Whether the next one counts from the due day, as at first, or from completion.")
  private static let wait: NullableParameter<Day> =
    Parameter("wait", .futureDay, help: "The day until which it is hidden, or null.").nullable
  private static let annotations: Parameter<[String]> = Parameter(
    "annotations", .list, help: "All its notes.")
  private static let note: Parameter<String> = Parameter("text", .text, help: "The note.")

  private static let detailParameters: [any Declared] = [
    completed, due, Parameter.tags, priority, recurrence, repeatFrom, wait, PrerequisiteChanges.all,
    annotations,
  ]

  private static let add: Definition = Definition(
    "todo.add", summary: "Adds a to-do.",
    parameters: [text.required] + detailParameters + [Parameter.newID]
  ) { arguments in
    try TodoAction.add(id: arguments[.newID], text: arguments.require(text), details(in: arguments))
  } sentence: { reply, wording in
    try sentence("Added", reply, wording)
  }

  static let update: Definition = Definition(
    "todo.update",
    summary: """
      Changes a to-do. What is not given stays as it is. Completing one that repeats adds the next, \
      which the reply has in `next`. Completing it ends the stopwatch if that is on it, and the reply \
      has the run's `record`.
      """,
    parameters: [Parameter.id.required, text] + detailParameters + [
      TagChanges.added, TagChanges.removed, PrerequisiteChanges.added, PrerequisiteChanges.removed,
      ReplacedValues.parameter,
    ]
  ) { arguments in
    try TodoAction.update(
      arguments.require(.id), text: arguments[text], details(in: arguments),
      replacing: ReplacedValues(arguments))
  } sentence: { reply, wording in
    var first = try sentence(verb(forUpdate: reply.request), reply, wording)
    if let run = try Fast?(json: reply["record"]) {
      first += " The stopwatch has stopped at \(Length.span(run.length)) (#\(run.number))."
    }
    let isAboutCompletion = !reply.request[completed.declaration.name].isNull
    guard isAboutCompletion, let next = try Item?(json: reply["next"]) else { return first }
    return "\(first) The next one is #\(next.number)\(dates(of: next, wording))."
  }
  .ifUnchanged { reply, _ in
    let item = try Item(json: reply["result"])
    let isAboutCompletion = !reply.request[completed.declaration.name].isNull
    let standing = item.completed ? "done" : "open"
    let how = isAboutCompletion ? standing : "so"
    return "Nothing changed: to-do #\(item.number), \(item.text.quoted), was already \(how)."
  }

  private static let annotate: Definition = Definition(
    "todo.annotate", summary: "Adds a note to a to-do. Its event is `todo.update`.",
    parameters: [Parameter.id.required, note.required]
  ) { arguments in
    try TodoAction.annotate(arguments.require(.id), note: arguments.require(note))
  } sentence: { reply, _ in
    let item = try Item(json: reply["result"])
    let note = item.annotations.last ?? ""
    return "Added the note \(note.quoted) to to-do #\(item.number), \(item.text.quoted)."
  }

  private static let remove: Definition = Definition(
    "todo.remove", summary: "Removes a to-do.", parameters: [Parameter.id.required]
  ) { arguments in
    try TodoAction.remove(arguments.require(.id))
  } sentence: { reply, wording in
    try sentence("Removed", reply, wording)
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
      completed: arguments[completed], due: arguments[due], tags: TagChanges(arguments),
      priority: arguments[priority], recurrence: arguments[recurrence],
      repeatFrom: arguments[repeatFrom], wait: arguments[wait],
      after: PrerequisiteChanges(arguments),
      annotations: arguments[annotations])
  }

  /// A script may send `completed` along with any edit, so beside a text `false` is no news.
  private static func verb(forUpdate request: JSON) -> String {
    guard let isCompleted = request[completed.declaration.name].bool else { return "Updated" }
    if isCompleted { return "Completed" }
    let hasNewText = !request[text.declaration.name].isNull
    return hasNewText ? "Updated" : "Reopened"
  }

  /// As in `Added to-do #3: "Buy salt" +shop, due tomorrow.`
  private static func sentence(_ verb: String, _ reply: ActionReply, _ wording: Wording) throws
    -> String
  {
    let item = try Item(json: reply["result"])
    var sentence = "\(verb) to-do #\(item.number): \(item.text.quoted)"
    for tag in item.tags {
      sentence += " +\(tag.sanitized)"
    }
    if let priority = item.priority { sentence += ", priority \(priority)" }
    sentence += dates(of: item, wording)
    if !item.completed, let rule = item.recurrenceText { sentence += ", repeating \(rule)" }
    if let blockers = try [Int]?(json: reply["blockedBy"]) {
      sentence += ", after \(blockers.listedAsNumbers)"
    }
    return sentence + "."
  }

  /// As in `, due tomorrow`. It is empty if there are none.
  private static func dates(of item: Item, _ wording: Wording) -> String {
    var text = ""
    if let due = item.dueText(wording) { text += ", due \(due)" }
    if let wait = item.wait, item.isWaiting(on: wording.today) {
      text += ", hidden until \(wording.day(wait))"
    }
    return text
  }
}
