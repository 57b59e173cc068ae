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

  private let reader: TimeReader
  private var conditions = TodoConditions()
  private var wantsWaiting = false
  private var wantsBlocked = false

  static func read(_ input: TypedInput) throws -> Parsed {
    let filter = try FilterInput(input)
    // Only a to-do that is still to be done can be waiting, blocked or overdue.
    let impliesOpen = filter.wantsWaiting || filter.wantsBlocked || filter.conditions.isOverdue == true
    var query: JSON = ["query": "todos"]
    for (name, value) in filter.conditions.json.object ?? JSONObject() where !value.isNull {
      query = query.with(name, value)
    }
    query = query.with("filter", impliesOpen ? Filter.active.json : nil)
    query = query.with("waiting", filter.wantsWaiting ? Visibility.only.json : nil)
    query = query.with("blocked", filter.wantsBlocked ? Visibility.only.json : nil)
    return Parsed(query: query, summary: "List the to-dos that match \(input.text.quoted).")
  }

  private init(_ input: TypedInput) throws {
    reader = input.future
    var searchWords: [String] = []
    var rest = input.words[...]
    while let word = rest.popFirst() {
      if let keyword = FilterKeyword(rawValue: word) {
        add(keyword)
      } else if let name = (word.after("+") ?? word.after("project:"))?.nonEmpty {
        conditions.tags.append(name)
      } else if let name = word.after("-")?.nonEmpty {
        conditions.excludedTags.append(name)
      } else if let letters = word.after("pri:") {
        conditions.priorities += try Self.priorities(letters)
      } else if let letter = word.after("priority:").flatMap(TaskwarriorPriority.letter) {
        conditions.priorities.append(letter)
      } else if let first = word.after("due:") {
        try addDue(wholeRange(beginning: first, takingFrom: &rest))
      } else {
        searchWords.append(word)
      }
    }
    if let tag = input.fields["tag"] { conditions.tags.append(tag) }
    if let search = input.fields["search"] { searchWords.append(search) }
    conditions.search = searchWords.joined(separator: " ").nonEmpty
  }

  private mutating func add(_ keyword: FilterKeyword) {
    switch keyword {
    case .overdue: conditions.isOverdue = true
    case .waiting: wantsWaiting = true
    case .blocked: wantsBlocked = true
    case .repeating: conditions.repeats = true
    }
  }

  private mutating func addDue(_ text: String) throws {
    if ["", "none", "any"].contains(text) {
      conditions.hasDue = text == "any"
      return
    }
    let days = try Refusal.asUsage { try Refusal.naming("due") { try self.days(text) } }
    conditions.dueFrom = max(days.lowerBound, conditions.dueFrom ?? days.lowerBound)
    conditions.dueBy = min(days.upperBound, conditions.dueBy ?? days.upperBound)
  }

  /// On a Sunday, whoever asks for `due:week` wants to see more than that day.
  private func days(_ text: String) throws -> ClosedRange<Day> {
    let isBareUnit = CalendarUnit(rawValue: text.lowercased()) != nil
    return try reader.period(isBareUnit ? "1 " + text : text)
  }

  private func wholeRange(
    beginning first: String, takingFrom rest: inout ArraySlice<String>
  ) -> String {
    DateWords.take(beginning: first, from: &rest) { text, _ in
      reader.isSpan(text) || (!reader.isVague(text) && (try? reader.days(text)) != nil)
    }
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
