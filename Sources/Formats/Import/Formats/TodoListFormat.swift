import Core

/// A todo.txt file. ``TodoText`` reads its lines.
///
/// Any line of text is a valid to-do. So a file is taken as one only if the user says so, or if
/// enough of its lines have the format's marks.
struct TodoListFormat: ImportFormat {
  enum Condition {
    /// The user said that the file is a list of to-dos.
    case declared
    /// The file looks like one.
    case recognised
  }

  /// How many lines are looked at to recognise the format.
  private static let sampleSize: Int = 200
  /// At least one line in this many must have a mark.
  private static let linesPerMark: Int = 5
  private static let markdownPrefixes: [String] = ["| ", "- [", "## ", "> "]

  let when: Condition

  func read(_ file: ImportFile) throws -> Import? {
    let options = file.options
    let applies =
      when == .declared ? options.format == .todoText : Self.looksLikeTodoList(file.text)
    guard applies else { return nil }

    var builder = ImportBuilder(options, reading: Item.self)
    let lines = zip(1..., file.text.lines).filter { _, line in !line.trimmed.isEmpty }
    guard lines.count <= Limit.records else { throw Refusal.tooManyRecords }
    var items: [Item] = []
    for (lineNumber, line) in lines {
      builder.readRow("line \(lineNumber)") { builder in
        try line.checkSize()
        let item = try TodoText.item(from: line, now: options.now, zone: options.zone) { identity in
          builder.id(for: identity)
        }
        items.append(item)
        if !item.completed { Self.remarkOnUnreadWords(in: line, of: item, &builder) }
      }
    }
    builder.addLinkingSeries(items)
    return builder.result(as: .todoText)
  }

  private static func remarkOnUnreadWords(
    in line: String, of item: Item, _ builder: inout ImportBuilder
  ) {
    // Each of those words is a key with its value.
    guard line.utf8.contains(.ascii(":")) else { return }
    if item.recurrence == nil, let rule = TodoText.unheldRule(in: line) {
      builder.remarkOnUnheldRule(rule, of: item)
    }
    if item.text.words.contains("h:1") {
      builder.remark(
        "\(item.text.quoted) is not hidden by h:1. wait:someday hides a to-do for good.")
    }
    if item.due == nil, let word = item.text.words.first(where: { $0.hasPrefix("due:") }) {
      builder.remark("\(item.text.quoted) has no due date, since \(word.quoted) is no day.")
    }
    if item.wait == nil, let word = TodoText.unreadThreshold(in: line) {
      builder.remark("\(item.text.quoted) is not hidden, since \(word.quoted) has no date.")
    }
  }

  private static func looksLikeTodoList(_ text: String) -> Bool {
    let lines = text.lines.prefix(sampleSize).map(\.trimmed).filter { !$0.isEmpty }
    var marked = 0
    var foreign = 0
    for head in lines.map(TodoText.withPlainSpaces).map(TodoText.Head.init) {
      if isForeign(head) {
        foreign += 1
      } else if hasMark(head) {
        marked += 1
      }
    }
    return marked > foreign && marked * linesPerMark >= lines.count
  }

  /// Whether the line looks like part of a table of times, a log of weights, or a Markdown page.
  private static func isForeign(_ head: TodoText.Head) -> Bool {
    if markdownPrefixes.contains(where: head.rest.hasPrefix) { return true }
    guard head.created != nil else { return false }
    var scanner = Scanner(head.rest)
    if scanner.timeOfDay() != nil { return true }
    guard let amount = try? Amount.read(head.rest, of: .weight) else { return false }
    return amount.unit.map { KnownUnit(spelled: $0) != nil } ?? true
  }

  private static func hasMark(_ head: TodoText.Head) -> Bool {
    if head.isDone || head.priority != nil || head.created != nil { return true }
    let keys: [TodoText.Key] = [.due, .wait, .rule, .taskwarriorRule]
    return head.rest.words.contains { word in
      keys.contains { $0.value(in: word) != nil } || TodoText.TagWord(word) != nil
    }
  }
}
