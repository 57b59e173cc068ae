import Core

/// The todo.txt format.
///
/// The format has no escapes. A to-do that it cannot hold as it is, such as one with a line break, is written with
/// percent escapes and the marker `enc:percent`.
enum TodoText {
  private static let marker: String = "enc:percent"

  /// Whether enough lines have todo.txt's marks, and more than look like a table of times or a Markdown page.
  static func isRecognised(_ text: String) -> Bool {
    let lines = text.lines.prefix(200).map(\.trimmed).filter { !$0.isEmpty }
    var (marked, foreign) = (0, 0)
    for var rest in lines {
      let head = Head(&rest)
      var scanner = Scanner(rest)
      if head.created != nil && scanner.timeOfDay() != nil
        || ["| ", "- [", "## ", "> "].contains(where: rest.hasPrefix)
      {
        foreign += 1
      } else if head.isDone || head.priority != nil || head.created != nil
        || rest.words.contains(where: { $0.after("due:") != nil || tag($0) != nil })
      {
        marked += 1
      }
    }
    return marked > foreign && marked * 5 >= lines.count
  }

  static func item(_ line: String, _ options: Import.Options, id: (String) -> String) throws -> Item
  {
    var rest = line.trimmed
    let head = Head(&rest)
    let isEncoded = rest.hasSuffix(" " + marker)
    var words = (isEncoded ? rest.dropLast(marker.count + 1) : rest[...]).split(
      separator: " ", omittingEmptySubsequences: false
    ).map(String.init)
    func decoded(_ text: String) -> String { isEncoded ? text.percentDecoded : text }
    func take(_ key: String, where isValid: (String) -> Bool) -> [String] {
      let found = words.compactMap { $0.after(key) }.filter(isValid)
      words.removeAll { $0.after(key).map(isValid) == true }
      return found
    }
    let due = take("due:") {
      WrittenTime($0, .dayFirst)?.day != nil && $0.utf8.prefix(4).allSatisfy(\.isDigit)
    }.last
      .flatMap { WrittenTime($0, .dayFirst)?.day }
    let dueAt = take("dueat:") { due != nil && Moment(reading: $0) != nil }.last.flatMap(
      Moment.init(reading:))
    let priority =
      head.priority ?? take("pri:") { $0.utf8.count == 1 && $0.utf8.allSatisfy(\.isLetter) }.last
    let annotations = take("note:") { _ in isEncoded }.map(decoded)
    let extras = take("x-") { isEncoded && $0.contains(":") }.compactMap { $0.halves(at: ":") }.map
    {
      (decoded($0), decoded($1).json)
    }
    let tags = words.compactMap(tag).map { (name: decoded($0.name), isContext: $0.isContext) }
    // Tags inside the sentence are part of it. Those after it, among any key:value pairs, are not.
    let sentence =
      words.lastIndex { !$0.isEmpty && tag($0) == nil && !$0.contains(":") }.map { $0 + 1 }
      ?? (isEncoded ? 0 : words.count)
    let text = decoded(
      (words[..<sentence] + words[sentence...].filter { tag($0) == nil }).joined(separator: " ")
    )
    .trimmed
    func midnight(_ day: Day) -> Instant { options.zone.instant(at: LocalTime(day: day, time: 0)) }
    var item = try Item(
      id: id("\(head.created.json) \(due.json) \(text)"), text: text,
      created: (head.created ?? head.finished).map(midnight) ?? options.now)
    let when: Item.Change =
      due.flatMap { day in dueAt.map { .dueAt($0.instant, on: day) } } ?? .due(due)
    item = try item.applying(
      [.completed(head.isDone), when, .tags(tags.map(\.name)), .priority(priority)],
      at: head.finished.map(midnight))
    (item.annotations, item.contexts) = (
      annotations, try Tag.names(tags.filter(\.isContext).map(\.name))
    )
    item.extras = extras.isEmpty ? .null : .object(JSONObject(extras))
    return item
  }

  static func line(_ item: Item, _ options: Import.Options) -> String {
    func essence(_ item: Item) -> JSON {
      [
        item.text.json, item.tags.json, item.due.json, item.dueAt.json, item.priority.json,
        item.annotations.json,
        item.extras,
      ]
    }
    let plain = line(item, zone: options.zone, isEncoded: false)
    let reread = try? Self.item(plain, options) { _ in item.id }
    return plain.sanitized.isSame(as: plain) && reread.map(essence) == essence(item)
      ? plain : line(item, zone: options.zone, isEncoded: true)
  }

  private static func line(_ item: Item, zone: Zone, isEncoded: Bool) -> String {
    func word(_ text: String) -> String {
      isEncoded
        ? text.percentEncoded { !$0.isSpace && $0 != ":" && String($0).sanitized == String($0) }
        : text
    }
    var words =
      item.completed
      ? ["x", zone.local(item.completedAt ?? item.created).day.description]
      : item.priority.map { ["(\($0))"] } ?? []
    words.append(zone.local(item.created).day.description)
    let sentence = item.text.unicodeScalars.split(separator: " ", omittingEmptySubsequences: false)
      .map {
        word(String($0))
      }
    words += sentence.map {
      isEncoded && tag($0) != nil
        ? $0.percentEncoded { $0 != "+" && $0 != "@" }.replacing("%25", with: "%") : $0
    }
    let inSentence = isEncoded ? [] : sentence.compactMap(tag).map(\.name)
    words += item.tags.filter { !inSentence.contains($0) }.map {
      (item.contexts.contains($0) ? "@" : "+") + word($0)
    }
    if let due = item.due { words.append("due:\(due)") }
    if let dueAt = item.dueAt { words.append("dueat:" + dueAt.compact) }
    if item.completed, let priority = item.priority { words.append("pri:" + priority) }
    guard isEncoded else { return words.joined(separator: " ") }
    words += item.annotations.map { "note:" + word($0) }
    words += (item.extras.object ?? JSONObject()).map {
      "x-\(word($0.key)):\(word($0.value.string ?? ""))"
    }
    return (words + [marker]).joined(separator: " ")
  }

  private static func tag(_ word: String) -> (name: String, isContext: Bool)? {
    guard let name = (word.after("+") ?? word.after("@"))?.nonEmpty else { return nil }
    return (name, word.utf8.first == .ascii("@"))
  }

  /// What may stand before the text.
  private struct Head {
    var isDone: Bool = false
    var priority: String?
    var finished: Day?
    var created: Day?

    init(_ line: inout String) {
      func take<Value>(_ read: (String) -> Value?) -> Value? {
        guard let (word, rest) = line.halves(at: " "), let value = read(word) else { return nil }
        line = rest.trimmed
        return value
      }
      func day(_ word: String) -> Day? {
        word.utf8.count == 10 && word.utf8.prefix(4).allSatisfy(\.isDigit)
          ? WrittenTime(word, .dayFirst)?.day : nil
      }
      func letter(_ word: String) -> String? {
        word.utf8.count == 3 && word.hasSuffix(")")
          ? word.after("(").flatMap {
            ("A"..."Z").contains($0.prefix(1)) ? String($0.prefix(1)) : nil
          } : nil
      }
      isDone = take { $0 == "x" ? true : nil } ?? false
      priority = take(letter)
      if isDone { finished = take(day) }
      created = take(day)
    }
  }
}

extension Import {
  mutating func readTodoList(_ text: String) {
    format = "todotxt"
    for (index, line) in text.lines.enumerated() where !line.trimmed.isEmpty {
      row("line \(index + 1)") { file in
        try line.checkSize()
        let item = try TodoText.item(line, file.options) { file.id(for: $0) }
        file.rows.append(item.row)
      }
    }
  }
}
