/// A to-do's text, mixed with its tags and other fields.
struct TodoWords {
  /// What other programs write for one of the fields. Any of these may also be a part of a text, as
  /// in `t:shirt`, so it counts only if its value can be read.
  private enum ForeignKey: String {
    case todoTextRule = "rec"
    case taskwarriorRule = "recur"
    case threshold = "t"
    case scheduled
    case taskwarriorPriority = "priority"

    var field: TodoField {
      switch self {
      case .todoTextRule, .taskwarriorRule: .recurrence
      case .threshold, .scheduled: .wait
      case .taskwarriorPriority: .priority
      }
    }
  }

  /// The second is Taskwarrior's.
  private static let prerequisiteKeys = [TodoField.after.key, "depends"]

  private var textWords: [String] = []
  private(set) var addedTags: [String] = []
  private(set) var droppedTags: [String] = []
  private(set) var addedPrerequisites: [String] = []
  private(set) var droppedPrerequisites: [String] = []
  private let reader: TimeReader
  /// As the wire takes them. A field that is not here stays as it is, and `null` clears one.
  private var fields: [TodoField: JSON] = [:]

  /// In an edit, an argument such as `-shop` takes a tag away.
  init(_ input: TypedInput) throws {
    reader = input.future
    let isEdit = !input.ids.isEmpty
    let unquoted = Set(input.arguments)
    var rest = input.arguments.flatMap(Self.words)[...]
    while let word = rest.popFirst() {
      // Inside a quoted text, a word that begins with a dash is just a word.
      let mayDropTag = isEdit && unquoted.contains(word)
      // An edit could not tell which of the tags is the project to replace.
      if let name = word.addedTag ?? (isEdit ? nil : word.project) {
        addedTags.append(name)
      } else if mayDropTag, let name = word.after("-")?.nonEmpty {
        droppedTags.append(name)
      } else if try !takeField(word, goingOnIn: &rest) {
        textWords.append(word)
      }
    }
    if isEdit { clearFieldsNamedAlone() }
    for field in TodoField.allCases {
      if let text = input.fields[field.argumentName] {
        fields[field] = try field.argument(typed: text, reader)
      }
    }
    // A form that takes the rule away leaves nothing to count from, whatever its other field says.
    if input.fields[TodoField.recurrence.argumentName] != nil, fields[.recurrence] == .null {
      fields[.repeatFrom] = nil
    }
    if let tag = input.fields["tag"] { addedTags.append(tag) }
  }

  var text: String? { textWords.joined(separator: " ").nonEmpty }

  var slips: TodoSlips {
    let hasOtherChanges =
      !fields.isEmpty
      || !(addedTags + droppedTags + addedPrerequisites + droppedPrerequisites).isEmpty
    return TodoSlips(
      textWords: textWords, fields: fields, hasOtherChanges: hasOtherChanges, reader: reader)
  }

  // MARK: Fields

  /// Returns `false` if the word is text.
  private mutating func takeField(
    _ word: String, goingOnIn rest: inout ArraySlice<String>
  ) throws -> Bool {
    guard let (key, firstWord) = word.halves(at: ":") else { return false }
    if Self.prerequisiteKeys.contains(key) { return takePrerequisites(firstWord) }
    if let foreignKey = ForeignKey(rawValue: key), !firstWord.isEmpty {
      return takeField(foreignKey, beginning: firstWord, goingOnIn: &rest)
    }
    // A sentence may have "Due: soon" or "please wait: it is hot" in it.
    guard let field = TodoField(key: key), key == field.key || field == .repeatFrom,
      !firstWord.isEmpty || field == .due || field == .priority
    else { return false }

    let value = wholeValue(of: field, beginning: firstWord, takingFrom: &rest)
    fields[field] = try field.argument(typed: value, reader)
    return true
  }

  private mutating func takeField(
    _ key: ForeignKey, beginning firstWord: String, goingOnIn rest: inout ArraySlice<String>
  ) -> Bool {
    if key == .todoTextRule, let rule = TodoTextRule(firstWord) {
      fields[.recurrence] = rule.recurrence.json
      fields[.repeatFrom] = rule.origin.json
      return true
    }
    if key == .taskwarriorPriority {
      guard let letter = TaskwarriorPriority.letter(for: firstWord) else { return false }
      fields[.priority] = letter.json
      return true
    }
    var left = rest
    let field = key.field
    let value = wholeValue(of: field, beginning: firstWord, takingFrom: &left)
    guard let argument = try? field.argument(typed: value, reader) else { return false }
    fields[field] = argument
    rest = left
    return true
  }

  /// Reads `3`, `3,4`, `none`, or `-3` to drop one. In `after:lunch` the word is text.
  private mutating func takePrerequisites(_ value: String) -> Bool {
    if value == "none" {
      fields[.after] = TodoField.after.clearingArgument
      return true
    }
    let dropped = value.commaPieces.compactMap { piece in piece.after("-") }
    let added = value.commaPieces.filter { piece in !piece.hasPrefix("-") }
    let references = added + dropped
    guard !references.isEmpty, references.allSatisfy(\.namesRecord) else { return false }
    addedPrerequisites += added
    droppedPrerequisites += dropped
    return true
  }

  /// In Taskwarrior, `modify wait:` clears the field. Nobody means that as the whole new text.
  private mutating func clearFieldsNamedAlone() {
    let named = textWords.compactMap { word -> TodoField? in
      guard let (key, value) = word.halves(at: ":"), value.isEmpty else { return nil }
      if Self.prerequisiteKeys.contains(key) { return .after }
      return TodoField(key: key) ?? ForeignKey(rawValue: key)?.field
    }
    guard named.count == textWords.count else { return }
    for field in named {
      fields[field] = field.clearingArgument
    }
    textWords = []
  }

  /// A value may go on in the next words, as in `due:Jan 5 17:00` or `repeat:every 2 weeks`.
  private func wholeValue(
    of field: TodoField, beginning first: String, takingFrom rest: inout ArraySlice<String>
  ) -> String {
    if field == .recurrence {
      return DateWords.take(beginning: first, from: &rest) { text, _ in
        Recurrence(reading: text) != nil
      }
    }
    guard field.isDate else { return first }

    return DateWords.take(beginning: first, from: &rest) { text, left in
      // In "due:tomorrow morning run", the morning is part of the text.
      let isTextNext = left.first.map(Self.isText) ?? false
      return reader.isDayOrTime(text) && !(isTextNext && reader.isVague(text))
    }
  }

  // MARK: Words

  /// A whole to-do in quotes is split like any other, but a due date in quotes keeps its spaces.
  private static func words(in argument: String) -> [String] {
    if argument.hasPrefix("due:") { return [argument] }
    return argument.split(separator: " ", omittingEmptySubsequences: false).map(String.init)
  }

  private static func isText(_ word: String) -> Bool {
    if word.addedTag != nil { return false }
    guard let key = word.halves(at: ":")?.before else { return true }
    return TodoField(key: key) == nil && ForeignKey(rawValue: key) == nil
  }

  // MARK: Results

  /// The action with `others` and the fields as its arguments.
  func command(_ name: String, _ others: KeyValuePairs<String, JSON?>) -> Command {
    var arguments = Command(name, others).arguments
    for field in TodoField.allCases {
      if let value = fields[field] { arguments[field.argumentName] = value }
    }
    return Command(name, arguments: arguments)
  }
}
