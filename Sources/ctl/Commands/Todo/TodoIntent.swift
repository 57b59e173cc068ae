import Core

/// What the words after `ctl todo` ask for.
///
/// The to-dos' numbers may stand before the verb or after. A filter stands before it.
struct TodoIntent {
  enum Verb: String, CaseIterable {
    case add
    case done
    case reopen
    case start
    case stop
    case edit
    case annotate
    case show
    case remove = "rm"
    case filter
    case list

    /// Also takes the words that other to-do programs use.
    init?(typed word: String) {
      switch word {
      case "do": self = .done
      case "remove", "del", "delete": self = .remove
      case "modify", "mod": self = .edit
      case "info": self = .show
      case "ls": self = .list
      default: self.init(rawValue: word)
      }
    }

    /// Whether it acts on to-dos that are named by their numbers.
    var takesNumbers: Bool { ![.add, .filter, .list].contains(self) }
    /// Whether words follow those numbers.
    var takesText: Bool { [.edit, .annotate, .start, .stop].contains(self) }
  }

  /// These are verbs after any words. The others are only after conditions such as `+work`, so that
  /// "tv show" and "things to do" stay searches.
  private static let bulkVerbs = ["done", "rm", "delete", "edit", "modify"]

  let verb: Verb
  /// The verb as it was typed, for messages.
  let typedVerb: String
  /// The words that name to-dos.
  private(set) var numbers: [String] = []
  /// The words that pick to-dos in place of numbers.
  private(set) var filter: [String] = []
  /// All other words.
  private(set) var words: [String] = []

  init(_ operands: [String]) throws {
    let leadingNumbers = Array(operands.prefix(while: \.namesRecords))
    let word = operands.dropFirst(leadingNumbers.count).first
    let rest = Array(operands.dropFirst(leadingNumbers.count + 1))
    let typed = word.flatMap(Verb.init(typed:))
    let afterFilter = typed == nil ? Self.verbAfterFilter(in: operands) : nil
    typedVerb = afterFilter.map { operands[$0.position] } ?? word ?? Verb.show.rawValue

    // "ctl todo start the car" is a search.
    let isSearch = (typed == .start || typed == .stop) && rest.first?.namesRecords == false
    if isSearch, leadingNumbers.isEmpty {
      verb = .list
      words = operands
    } else if let typed, leadingNumbers.isEmpty {
      verb = typed
      let numberCount = typed.takesText ? 1 : typed.takesNumbers ? rest.count : 0
      numbers = Array(rest.prefix(numberCount))
      words = Array(rest.dropFirst(numberCount))
      if let condition = numbers.first(where: Self.isCondition) {
        throw UsageError(
          "A filter comes before the verb, as in: ctl todo \(condition.shellWord) \(typedVerb)")
      }
    } else if let typed, typed.takesNumbers {
      verb = typed
      numbers = typed.takesText ? leadingNumbers : leadingNumbers + rest
      words = typed.takesText ? rest : []
    } else if word == nil, !leadingNumbers.isEmpty {
      verb = .show
      numbers = leadingNumbers
    } else if let afterFilter {
      verb = afterFilter.verb
      filter = Array(operands[..<afterFilter.position])
      words = Array(operands[(afterFilter.position + 1)...])
      guard verb.takesText || words.isEmpty else {
        throw UsageError(
          "After a filter, \(typedVerb) takes no more words. To search, begin with \"list\".")
      }
    } else {
      try Self.refuseMistypedVerb(in: operands)
      verb = .list
      words = operands
    }
  }

  private static func verbAfterFilter(in operands: [String]) -> (verb: Verb, position: Int)? {
    let conditionCount = operands.prefix(while: isCondition).count
    for (position, word) in operands.enumerated().dropFirst() {
      guard let verb = Verb(typed: word), verb.takesNumbers else { continue }
      if position == conditionCount || bulkVerbs.contains(word) { return (verb, position) }
    }
    return nil
  }

  private static func isCondition(_ word: String) -> Bool {
    word.contains(":") || word.hasPrefix("+") || word.hasPrefix("-")
      || FilterKeyword(rawValue: word) != nil
  }

  /// Any other words are a search, but "dnoe 3" and "3 dnoe" are far more likely typing mistakes.
  private static func refuseMistypedVerb(in operands: [String]) throws {
    let others = operands.filter { !$0.namesRecords }
    guard operands.count > 1, others.count == 1, let word = others.first else { return }
    guard word.first?.isLetter == true, !isCondition(word) else { return }
    let suggestion = Verb.allCases.map(\.rawValue).suggestion(for: word)
    // A number may well begin a search, as in "2026 taxes".
    guard word == operands.first || !suggestion.isEmpty else { return }
    throw UsageError(
      "todo has no command \(word.quoted).\(suggestion) To search, begin with \"list\".")
  }
}
