import Core

/// What was typed after `add` or `edit`: a to-do's text, mixed with tags, due date and priority.
struct TodoWords {
  private var textWords: [String] = []
  private var addedTags: [String] = []
  private var droppedTags: [String] = []
  /// These two are as the wire takes them: `nil` keeps the field, and `null` clears it.
  private var due: JSON?
  private var priority: JSON?

  /// With `dropsTags`, an argument such as `-shop` takes a tag away.
  init(_ arguments: [String], dropsTags: Bool) throws {
    var rest = arguments.flatMap(Self.words)[...]
    while let word = rest.popFirst() {
      // Inside a quoted text, a word that begins with a dash is just a word.
      let mayDropTag = dropsTags && arguments.contains(word)
      if let name = Self.addedTag(in: word) {
        addedTags.append(name)
      } else if mayDropTag, let name = word.after("-")?.nonEmpty {
        droppedTags.append(name)
      } else if let text = word.after("due:") {
        due = try Self.dueDate(Self.wholeDate(beginning: text, takingFrom: &rest))
      } else if let letter = word.after("pri:") {
        priority = Self.clearsField(letter) ? JSON.null : letter.json
      } else {
        textWords.append(word)
      }
    }
  }

  func commandToAdd() throws -> Command {
    guard !textWords.isEmpty else {
      throw UsageError("Say what is to be done, as in \"ctl todo add Buy salt\".")
    }
    return Command(
      "todo.add", ["text": text.json, "tags": addedTags.json, "due": due, "priority": priority])
  }

  func commandToUpdate(_ item: Item) throws -> Command {
    Command(
      "todo.update",
      [
        "id": item.id.json,
        "text": text.nonEmpty?.json,
        "tags": try newTags(of: item)?.json,
        "due": due,
        "priority": priority,
      ])
  }

  /// Says so if the text has words that were most likely meant as its due date.
  var remarkOnUnreadDueDate: String? {
    guard due == nil, let index = textWords.lastIndex(of: "due") else { return nil }
    let date = textWords[(index + 1)...].joined(separator: " ")
    guard TimeReader.future.isDayOrTime(date) else { return nil }
    return "\("due \(date)".quoted) is part of the text. A due date is written due:\(date)."
  }

  private var text: String { textWords.joined(separator: " ") }

  /// Returns `nil` if the tags stay as they are.
  private func newTags(of item: Item) throws -> [String]? {
    if addedTags.isEmpty, droppedTags.isEmpty { return nil }
    for tag in droppedTags where !item.tags.contains(tag) {
      throw Refusal(
        .notFound,
        """
        To-do #\(item.number) has no tag \(tag.quoted). \
        To keep a word that begins with -, put the whole text in quotes.
        """)
    }
    let kept = item.tags.filter { !droppedTags.contains($0) }
    return kept + addedTags
  }

  /// A whole to-do in quotes is split like any other, but a due date in quotes keeps its spaces.
  private static func words(in argument: String) -> [String] {
    if argument.hasPrefix("due:") { return [argument] }
    return argument.split(separator: " ", omittingEmptySubsequences: false).map(String.init)
  }

  private static func addedTag(in word: String) -> String? {
    guard let name = word.after("+")?.nonEmpty else { return nil }
    // A number after + is a sum or a telephone number.
    return name.utf8.allSatisfy(\.isDigit) ? nil : name
  }

  /// A date may go on in the next words, as in `due:next week` or `due:Jan 5 17:00`.
  private static func wholeDate(
    beginning first: String, takingFrom rest: inout ArraySlice<String>
  ) -> String {
    let reader = TimeReader.future
    return DateWords.take(beginning: first, from: &rest) { text, left in
      // In "due:tomorrow morning run", the morning is part of the text.
      let isTextNext = left.first.map(isText) ?? false
      return reader.isDayOrTime(text) && !(isTextNext && reader.isVague(text))
    }
  }

  private static func isText(_ word: String) -> Bool {
    addedTag(in: word) == nil && !word.hasPrefix("pri:")
  }

  private static func dueDate(_ text: String) throws -> JSON {
    if clearsField(text) { return .null }
    return try Refusal.naming("due") { try TimeReader.future.readRoughly(text).json }
  }

  private static func clearsField(_ text: String) -> Bool {
    text.isEmpty || text == "none"
  }
}
