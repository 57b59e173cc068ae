/// A to-do, as in `Buy salt +shop due:fri`, or what is to change about some.
enum TodoInput: WordReader {
  static let fieldNames: [String]? = ["tag"] + TodoField.allCases.map(\.argumentName)
  static let mostRecords = Int.max

  static func read(_ input: TypedInput) throws -> Parsed {
    let words = try TodoWords(input)
    var parsed = try input.ids.isEmpty ? addition(words, input) : edit(words, input)
    parsed.remarks = words.slips.remarks
    return parsed
  }

  private static func addition(_ words: TodoWords, _ input: TypedInput) throws -> Parsed {
    guard let text = words.text else {
      throw Refusal.usage("Say what is to be done.")
        .suggesting(.example(of: .todo, "Buy salt"))
    }
    let tags = input.state.tags([], adding: words.addedTags)
    guard words.droppedPrerequisites.isEmpty else {
      throw Refusal.usage("A new to-do comes after none yet, so there is none to drop.")
    }
    let command = words.command(
      "todo.add",
      ["text": text.json, "tags": tags.json, "after": words.addedPrerequisites.jsonUnlessEmpty])
    return Parsed("Add a to-do", command, input.wording)
  }

  private static func edit(_ words: TodoWords, _ input: TypedInput) throws -> Parsed {
    try words.slips.refuseAsNewText()
    guard input.ids.count == 1 || words.text == nil else {
      throw Refusal.usage("Several to-dos can get tags, dates or a priority, but not one text.")
    }
    let items = try input.ids.map { try input.state.find(Item.self, $0) }
    try refuseUnknown(words.droppedTags, on: items)

    // Each to-do repeats the tags, so a short request could otherwise have a vast answer.
    let size = items.count * (input.text.utf8.count + input.fields.bytes.count)
    guard size <= Limit.requestLine else {
      throw Refusal(
        .tooLarge, "The edits would be over \(Limit.requestLine.asSize). Make them in parts.")
    }
    let commands = items.map { item in
      words.command(
        "todo.update",
        [
          "id": item.id.json, "text": words.text?.json,
          "addTags": words.addedTags.jsonUnlessEmpty,
          "removeTags": words.droppedTags.jsonUnlessEmpty,
          "addAfter": words.addedPrerequisites.jsonUnlessEmpty,
          "removeAfter": words.droppedPrerequisites.jsonUnlessEmpty,
        ])
    }
    let subject = items.count == 1 ? "to-do #\(items[0].number)" : items.count.counted("to-do")
    return Parsed("Change \(subject)", commands, input.wording)
  }

  /// A word with a dash that names no tag of theirs was most likely meant as text.
  private static func refuseUnknown(_ droppedTags: [String], on items: [Item]) throws {
    let known = Set(items.flatMap(\.tags).map(TagPath.init))
    guard let tag = droppedTags.first(where: { !known.contains(TagPath($0)) }) else { return }
    let subject = items.count == 1 ? "To-do #\(items[0].number) has" : "Those to-dos have"
    throw Refusal(
      .notFound,
      "\(subject) no tag \(tag.quoted). To keep a word that begins with -, put the whole text in quotes."
    )
  }
}
