import Core

extension TodoText {
  /// Reads one line.
  ///
  /// A line without dates counts as created `now`. `id` gets what identifies the to-do, and returns
  /// its id.
  static func item(
    from line: String, now: Instant, zone: Zone, id: (String) -> String
  ) throws -> Item {
    let head = Head(of: withPlainSpaces(line.trimmed))
    var body = Body(head.rest)
    let details = Details(takenFrom: &body, after: head)
    let due = details.due
    let wait = body.take(.wait, read: day).last
    let rule = body.takeRule()
    let repeatDay = rule == nil ? nil : body.take(.repeatDay, read: { Int($0) }).last
    let repeatShift = rule == nil ? nil : body.take(.repeatShift, read: shift).last

    var changes: [Item.Change] = [
      .completed(head.isDone), .tags(body.tags), .priority(details.priority), .wait(wait),
    ]
    if let due, let dueAt = details.dueAt {
      changes.append(.dueAt(dueAt.instant, on: due))
    } else {
      changes.append(.due(due))
    }
    if let rule { changes += [.recurrence(rule.recurrence), .repeatFrom(rule.origin)] }

    let firstDay = head.created ?? head.finished
    let created = firstDay.map(zone.midnight(of:)) ?? now
    var item = try Item(id: id(identity(of: line)), text: body.text, created: created)
    item = try item.applying(changes, at: head.finished.map(zone.midnight(of:)))
    item.aim(atDayOfMonth: repeatDay)
    item.repeatShift = repeatShift ?? 0
    item.annotations = details.annotations
    item.contexts = try Tag.names(body.contexts)
    item.extras = details.extras.isEmpty ? .null : .object(JSONObject(details.extras))
    return item
  }

  /// A list that was copied from a web page has no-break spaces, from the first one on.
  static func withPlainSpaces(_ line: String) -> String {
    let noBreakSpace: Unicode.Scalar = "\u{A0}"
    guard line.unicodeScalars.first(where: \.isSpace) == noBreakSpace else { return line }
    return line.escaping { $0 == noBreakSpace ? " " : nil }
  }

  /// The line's days and its text as release 1 read them, so that a file which it imported is still
  /// known. It took rules, thresholds and a late priority for text, and `+shed.` for a bare tag.
  private static func identity(of line: String) -> String {
    let head = Head(of: line.trimmed, takesLatePriority: false)
    var body = Body(head.rest, seesPunctuation: false)
    let details = Details(takenFrom: &body, after: head)
    return "\(head.created.json) \(details.due.json) \(body.text)"
  }

  /// What every release takes out of a line's words.
  private struct Details {
    let due: Day?
    let dueAt: Moment?
    let priority: String?
    let annotations: [String]
    let extras: [(String, JSON)]

    init(takenFrom body: inout Body, after head: Head) {
      due = body.take(.due, read: TodoText.day).last
      // A time means nothing without its day, and then stays in the text.
      dueAt = due == nil ? nil : body.take(.dueAt, read: Moment.init(reading:)).last
      priority = head.priority ?? body.take(.priority, read: TodoText.letter).last
      annotations = body.takeAnnotations()
      extras = body.takeExtras()
    }
  }

  /// The first word of a line that is meant as a rule, but is none that Vigil can hold.
  static func unheldRule(in line: String) -> String? {
    line.words.first { word in
      if let text = Key.rule.value(in: word)?.nonEmpty { return TodoTextRule(text) == nil }
      guard let text = Key.taskwarriorRule.value(in: word)?.nonEmpty else { return false }
      return Recurrence(reading: text) == nil
    }
  }

  /// The first word of a line that is meant as a threshold, but has no date.
  static func unreadThreshold(in line: String) -> String? {
    line.words.first { word in
      guard let text = Key.wait.value(in: word)?.nonEmpty else { return false }
      return day(text) == nil
    }
  }

  private static func shift(_ text: String) -> Int? {
    Int(text).flatMap { (0...Day.length).contains($0) ? $0 : nil }
  }

  private static func letter(_ text: String) -> String? {
    Item.isPriority(text) ? text : nil
  }

  /// The words after the head. Those with a known key are taken out, and the text is what remains.
  private struct Body {
    private let isEncoded: Bool
    /// Whether a comma or a full stop after a tag belongs to the sentence.
    private let seesPunctuation: Bool
    /// Two spaces in a row have an empty word between them, so that joining gives both back.
    private var words: [String]

    init(_ text: String, seesPunctuation: Bool = true) {
      let ending = " " + TodoText.encodingMarker
      isEncoded = text.hasSuffix(ending)
      // An encoded line has its tags exactly as they are named.
      self.seesPunctuation = seesPunctuation && !isEncoded
      let content = isEncoded ? text.dropLast(ending.count) : text[...]
      words = content.split(separator: " ", omittingEmptySubsequences: false).map(String.init)
    }

    var tags: [String] {
      words.compactMap(TagWord.init).compactMap(name)
    }

    var contexts: [String] {
      words.compactMap(TagWord.init).filter(\.isContext).compactMap(name)
    }

    /// Tags inside the sentence are part of it. Those after it, among any `key:value`, are not.
    var text: String {
      let sentence = words[..<endOfSentence]
      let pairs = words[endOfSentence...].filter { TagWord($0) == nil }
      return decoded((sentence + pairs).joined(separator: " ")).trimmed
    }

    /// Takes out each word that has `key` and a value that `read` accepts.
    mutating func take<Value>(_ key: Key, read: (String) -> Value?) -> [Value] {
      var values: [Value] = []
      var remaining: [String] = []
      for word in words {
        if let text = key.value(in: word), let value = read(text) {
          values.append(value)
        } else {
          remaining.append(word)
        }
      }
      words = remaining
      return values
    }

    mutating func takeRule() -> TodoTextRule? {
      if let rule = take(.rule, read: { TodoTextRule($0) }).last { return rule }
      let recurrence = take(.taskwarriorRule, read: Recurrence.init(reading:)).last
      return recurrence.map { TodoTextRule($0, from: .due) }
    }

    mutating func takeAnnotations() -> [String] {
      guard isEncoded else { return [] }
      return take(.annotation) { $0.percentDecoded }
    }

    mutating func takeExtras() -> [(String, JSON)] {
      guard isEncoded else { return [] }
      return take(.extra) { pair in
        guard pair.contains(":"), let halves = pair.halves(at: ":") else { return nil }
        return (halves.before.percentDecoded, halves.after.percentDecoded.json)
      }
    }

    private var endOfSentence: Int {
      let lastOrdinaryWord = words.lastIndex { word in
        guard let tag = TagWord(word) else { return !word.isEmpty && !word.contains(":") }
        return seesPunctuation && tag.name != tag.written
      }
      if let lastOrdinaryWord { return lastOrdinaryWord + 1 }
      // A plain line of nothing but tags has them as its text. An encoded line would have
      // escaped any that belong to the text.
      return isEncoded ? 0 : words.count
    }

    private func name(of tag: TagWord) -> String? {
      seesPunctuation ? tag.name.nonEmpty : decoded(tag.written)
    }

    private func decoded(_ text: String) -> String {
      isEncoded ? text.percentDecoded : text
    }
  }
}
