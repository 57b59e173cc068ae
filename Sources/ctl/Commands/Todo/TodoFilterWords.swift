import Client
import Core
import Formats

/// The words that narrow a list of to-dos. Each adds a condition, and a to-do must meet them all.
struct TodoFilterWords {
  enum Keyword: String, CaseIterable {
    case overdue
    case waiting
    case repeating
  }

  private(set) var conditions: TodoConditions = TodoConditions()
  private(set) var wantsWaiting: Bool = false

  /// `tag` and `search` come from options, and are taken as they are.
  init(_ words: [String], tag: String?, search: String?) throws {
    var searchWords: [String] = []
    var rest = words[...]
    while let word = rest.popFirst() {
      if let keyword = Keyword(rawValue: word) {
        add(keyword)
      } else if let name = word.after("+")?.nonEmpty {
        conditions.tags.append(name)
      } else if let name = word.after("-")?.nonEmpty {
        conditions.excludedTags.append(name)
      } else if let letters = word.after("pri:") {
        conditions.priorities += try Self.priorities(letters)
      } else if let letter = word.after("priority:").flatMap(TaskwarriorPriority.letter) {
        conditions.priorities.append(letter)
      } else if let first = word.after("due:") {
        try addDue(Self.wholeRange(beginning: first, takingFrom: &rest))
      } else {
        searchWords.append(word)
      }
    }
    if let tag { conditions.tags.append(tag) }
    if let search { searchWords.append(search) }
    conditions.search = searchWords.joined(separator: " ").nonEmpty
  }

  var isEmpty: Bool { conditions == TodoConditions() && !wantsWaiting }
  /// Whether only a to-do that is still to be done can match.
  var impliesOpen: Bool { wantsWaiting || conditions.isOverdue == true }

  private mutating func add(_ keyword: Keyword) {
    switch keyword {
    case .overdue: conditions.isOverdue = true
    case .waiting: wantsWaiting = true
    case .repeating: conditions.repeats = true
    }
  }

  private mutating func addDue(_ text: String) throws {
    if ["", "none", "any"].contains(text) {
      conditions.hasDue = text == "any"
      return
    }
    let days = try UsageError.wrapping { try Refusal.naming("due") { try Self.days(text) } }
    conditions.dueFrom = max(days.lowerBound, conditions.dueFrom ?? days.lowerBound)
    conditions.dueBy = min(days.upperBound, conditions.dueBy ?? days.upperBound)
  }

  /// On a Sunday, whoever asks for `due:week` wants to see more than that day.
  private static func days(_ text: String) throws -> ClosedRange<Day> {
    let isBareUnit = CalendarUnit(rawValue: text.lowercased()) != nil
    return try TimeReader.future.period(isBareUnit ? "1 " + text : text)
  }

  private static func wholeRange(
    beginning first: String, takingFrom rest: inout ArraySlice<String>
  ) -> String {
    let reader = TimeReader.future
    return DateWords.take(beginning: first, from: &rest) { text, _ in
      reader.isSpan(text) || (!reader.isVague(text) && (try? reader.days(text)) != nil)
    }
  }

  /// Reads `A`, `A,B` or `none`.
  private static func priorities(_ text: String) throws -> [String] {
    try text.split(separator: ",", omittingEmptySubsequences: false).map { part in
      if part.isEmpty || part == "none" { return "" }
      guard Item.isPriority(String(part)) else {
        throw UsageError("pri: \(part.quoted) is not a letter from A to Z, or none.")
      }
      return part.uppercased()
    }
  }
}
