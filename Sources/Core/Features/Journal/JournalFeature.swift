/// The journal: dated entries with tags.
enum JournalFeature: StoreFeature {
  static let kinds: [any Record.Type] = [Entry.self]
  static var actions: [Definition] { [add, update, remove] }
  static var queries: [Query] { [EntriesQuestion.query] }
  static let phrases: KeyValuePairs<String, String> = [
    "entry.add": "added entry {}",
    "entry.update": "changed entry {}",
    "entry.remove": "removed entry {}",
  ]

  private static let text: Parameter<String> = Parameter(
    "text", .text, help: "What the entry says.")
  private static let at: Parameter<Moment> = Parameter(
    "at", .time, help: "The time that it is filed under.")

  private static let findTags = Parameter<Bool>(
    "findTags", .flag, help: "The text's `@words` become its tags, and go when the words do.")

  private static let add: Definition = Definition(
    "entry.add", summary: "Adds a journal entry.",
    parameters: [text.required, at, Parameter.tags, findTags, Parameter.newID]
  ) { arguments in
    try JournalAction.add(
      id: arguments[.newID], text: arguments.require(text), details(in: arguments))
  } sentence: { reply, wording in
    try sentence("Added", reply, wording)
  }

  private static let update: Definition = Definition(
    "entry.update", summary: "Changes an entry. What is not given stays as it is.",
    parameters: [
      Parameter.id.required, text, at, Parameter.tags, TagChanges.added, TagChanges.removed,
      findTags, ReplacedValues.parameter,
    ]
  ) { arguments in
    try JournalAction.update(
      arguments.require(.id), text: arguments[text], details(in: arguments),
      replacing: ReplacedValues(arguments))
  } sentence: { reply, wording in
    try sentence("Updated", reply, wording)
  }

  private static let remove: Definition = Definition(
    "entry.remove", summary: "Removes an entry.", parameters: [Parameter.id.required]
  ) { arguments in
    try JournalAction.remove(arguments.require(.id))
  } sentence: { reply, wording in
    try sentence("Removed", reply, wording)
  }

  private static func details(in arguments: Arguments) throws -> JournalAction.Details {
    try JournalAction.Details(
      at: arguments[at], tags: TagChanges(arguments), findsTags: arguments.isSet(findTags))
  }

  private static func sentence(_ verb: String, _ reply: ActionReply, _ wording: Wording) throws
    -> String
  {
    let entry = try Entry(json: reply["result"])
    return "\(verb) entry #\(entry.number), \(wording.time(entry.at)): \(entry.text.quoted)."
  }
}

extension Event.Name {
  static let entryAdd: Self = Self(rawValue: "entry.add")
  static let entryUpdate: Self = Self(rawValue: "entry.update")
  static let entryRemove: Self = Self(rawValue: "entry.remove")
}

extension JournalFeature {
  static let events = [
    EventDefinition(.entryAdd, when: "a journal entry is added", carrying: .id(of: "the entry")),
    EventDefinition(
      .entryUpdate, when: "a journal entry is changed", carrying: .id(of: "the entry")),
    EventDefinition(
      .entryRemove, when: "a journal entry is removed", carrying: .id(of: "the entry")),
  ]
}
