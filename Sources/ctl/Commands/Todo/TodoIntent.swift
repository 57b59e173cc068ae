import Core

/// What the words after `ctl todo` ask for. The to-dos' numbers may stand before the verb or after.
struct TodoIntent {
  enum Verb: String, CaseIterable {
    case add
    case done
    case reopen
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
    var takesText: Bool { self == .edit || self == .annotate }
  }

  let verb: Verb
  /// The verb as it was typed, for messages.
  let typedVerb: String
  /// The words that name to-dos.
  private(set) var numbers: [String] = []
  /// All other words.
  private(set) var words: [String] = []

  init(_ operands: [String]) throws {
    let leadingNumbers = Array(operands.prefix(while: \.namesRecords))
    let word = operands.dropFirst(leadingNumbers.count).first
    let rest = Array(operands.dropFirst(leadingNumbers.count + 1))
    let typed = word.flatMap(Verb.init(typed:))
    typedVerb = word ?? Verb.show.rawValue

    if let typed, leadingNumbers.isEmpty {
      verb = typed
      let numberCount = typed.takesText ? 1 : typed.takesNumbers ? rest.count : 0
      numbers = Array(rest.prefix(numberCount))
      words = Array(rest.dropFirst(numberCount))
    } else if let typed, typed.takesNumbers {
      verb = typed
      numbers = typed.takesText ? leadingNumbers : leadingNumbers + rest
      words = typed.takesText ? rest : []
    } else if word == nil, !leadingNumbers.isEmpty {
      verb = .show
      numbers = leadingNumbers
    } else {
      try Self.refuseMistypedVerb(in: operands)
      verb = .list
      words = operands
    }
  }

  /// Any other words are a search, but "dnoe 3" and "3 dnoe" are far more likely typing mistakes.
  private static func refuseMistypedVerb(in operands: [String]) throws {
    let others = operands.filter { !$0.namesRecords }
    guard operands.count > 1, others.count == 1, let word = others.first else { return }
    let isFilter = word.contains(":") || word.first?.isLetter != true
    if isFilter || FilterKeyword(rawValue: word) != nil { return }
    let suggestion = Verb.allCases.map(\.rawValue).suggestion(for: word)
    // A number may well begin a search, as in "2026 taxes".
    guard word == operands.first || !suggestion.isEmpty else { return }
    throw UsageError(
      "todo has no command \(word.quoted).\(suggestion) To search, begin with \"list\".")
  }
}
