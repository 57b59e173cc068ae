/// The words of a filter that stand by themselves.
package enum FilterKeyword: String, CaseIterable {
  case overdue
  case waiting
  case blocked
  case repeating
}

/// The words that narrow a list of to-dos. Each adds a condition, and a to-do must meet them all.
struct FilterInput: WordReader {
  /// These are taken as they are.
  static let fieldNames: [String]? = ["tag", "search"]

  private var conditions = TodoConditions()
  private var wantsWaiting = false
  private var wantsBlocked = false

  static func read(_ input: TypedInput) throws -> Parsed {
    let filter = try FilterInput(input)
    var query: JSON = ["query": "todos"]
    for (name, value) in filter.conditions.json.object ?? JSONObject() where !value.isNull {
      query = query.with(name, value)
    }
    query = query.with("filter", filter.impliedFilter?.json)
    query = query.with("waiting", filter.wantsWaiting ? Visibility.only.json : nil)
    query = query.with("blocked", filter.wantsBlocked ? Visibility.only.json : nil)
    return Parsed(query: query, summary: "List the to-dos that match \(input.text.quoted).")
  }

  private init(_ input: TypedInput) throws {
    var searchWords: [String] = []
    var rest = input.words[...]
    while let word = rest.popFirst() {
      if let keyword = FilterKeyword(rawValue: word) {
        add(keyword)
      } else if let name = word.after("+")?.nonEmpty ?? word.project {
        conditions.tags.append(name)
      } else if let name = (word.after("-") ?? word.after("project.not:"))?.nonEmpty {
        conditions.excludedTags.append(name)
      } else if let letters = word.after("pri:") {
        conditions.priorities += try Self.priorities(letters)
      } else if let letter = word.after("priority:").flatMap(TaskwarriorPriority.letter) {
        conditions.priorities.append(letter)
      } else if let first = word.after("due:") {
        try addDue(input.future.wholeRange(beginning: first, takingFrom: &rest), input.future)
      } else if let first = word.after("done:") {
        try addDone(input.past.wholeRange(beginning: first, takingFrom: &rest), input.past)
      } else {
        try Self.refuseAttributeModifier(word)
        searchWords.append(word)
      }
    }
    if let tag = input.fields["tag"] { conditions.tags.append(tag) }
    if let search = input.fields["search"] { searchWords.append(search) }
    conditions.search = searchWords.joined(separator: " ").nonEmpty
  }

  private var impliedFilter: Filter? {
    if conditions.doneFrom != nil { return .completed }
    // Only a to-do that is still to be done can be waiting, blocked or overdue.
    return wantsWaiting || wantsBlocked || conditions.isOverdue == true ? .active : nil
  }

  private mutating func add(_ keyword: FilterKeyword) {
    switch keyword {
    case .overdue: conditions.isOverdue = true
    case .waiting: wantsWaiting = true
    case .blocked: wantsBlocked = true
    case .repeating: conditions.repeats = true
    }
  }

  private mutating func addDue(_ text: String, _ reader: TimeReader) throws {
    if ["", "none", "any"].contains(text) {
      conditions.hasDue = text == "any"
      return
    }
    // On a Sunday, whoever asks for `due:week` wants to see more than that day.
    let isBareUnit = CalendarUnit(rawValue: text.lowercased()) != nil
    let days = try Self.days(isBareUnit ? "1 " + text : text, ofKey: "due", reader)
    conditions.dueFrom = max(days.lowerBound, conditions.dueFrom ?? days.lowerBound)
    conditions.dueBy = min(days.upperBound, conditions.dueBy ?? days.upperBound)
  }

  private mutating func addDone(_ text: String, _ reader: TimeReader) throws {
    let days = try Self.days(text, ofKey: "done", reader)
    conditions.doneFrom = max(days.lowerBound, conditions.doneFrom ?? days.lowerBound)
    conditions.doneBy = min(days.upperBound, conditions.doneBy ?? days.upperBound)
  }

  private static func days(_ text: String, ofKey key: String, _ reader: TimeReader) throws
    -> ClosedRange<Day>
  {
    try Refusal.asUsage { try Refusal.naming(key) { try reader.period(text) } }
  }

  /// Taskwarrior's `due.before:friday` would be searched for, and match nothing.
  private static func refuseAttributeModifier(_ word: String) throws {
    let attributes = ["due", "end", "entry", "wait", "scheduled", "project", "tags", "priority"]
    guard let attribute = word.halves(at: ":")?.before.halves(at: ".")?.before,
      attributes.contains(attribute)
    else { return }
    throw Refusal.usage(
      "\(word.quoted) is no filter here. Those for dates take a range, as in due:today to friday or done:last week."
    )
  }

  /// Reads `A`, `A,B` or `none`.
  private static func priorities(_ text: String) throws -> [String] {
    try text.split(separator: ",", omittingEmptySubsequences: false).map { part in
      if part.isEmpty || part == "none" { return "" }
      guard Item.isPriority(String(part)) else {
        throw Refusal.usage("pri: \(part.quoted) is not a letter from A to Z, or none.")
      }
      return part.uppercased()
    }
  }
}

extension TimeReader {
  /// A range may go on in the next words, as in `done:last week`.
  fileprivate func wholeRange(beginning first: String, takingFrom rest: inout ArraySlice<String>)
    -> String
  {
    DateWords.take(beginning: first, from: &rest) { text, _ in
      isSpan(text) || (!isVague(text) && (try? days(text)) != nil)
    }
  }
}
