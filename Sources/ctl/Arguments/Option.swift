import Core

/// An option such as `--json` or `--limit N`. Its name alone identifies it in ``Arguments``.
struct Option: Sendable {
  /// A value that may go on in the next words.
  enum Phrase {
    case time
    case days
  }

  let name: String
  /// What stands for its value in a usage line, if it takes one.
  let placeholder: String?
  /// The only values that it takes. If there are none, it takes any.
  let choices: [String]
  /// What a shell offers for its value.
  let values: Values
  let phrase: Phrase?
  /// The letter that stands for it after one dash.
  let letter: String?
  /// Other names that people try, which the help leaves out.
  private let aliases: [String]
  /// It is made only when it is printed.
  private let makeHelp: @Sendable () -> String

  init(
    _ name: String, _ placeholder: String? = nil, letter: String? = nil, aliases: [String] = [],
    choices: [String] = [], values: Values = .nothing, phrase: Phrase? = nil,
    help: @autoclosure @escaping @Sendable () -> String
  ) {
    self.name = name
    self.placeholder = placeholder
    self.letter = letter
    self.aliases = aliases
    self.choices = choices
    self.values = choices.isEmpty ? values : .words(choices)
    self.phrase = phrase
    makeHelp = help
  }

  func isCalled(_ typed: String) -> Bool {
    typed == name || typed == letter || aliases.contains(typed)
  }

  var help: String { makeHelp() }
  var takesValue: Bool { placeholder != nil }
  var spelling: String { "--" + name }

  var usage: String {
    guard let placeholder else { return spelling }
    return spelling + " " + placeholder
  }
}

/// The options that several commands have.
extension Option {
  static let json: Option = Option("json", help: "Prints JSON.")
  static let timer: Option = Option(
    "timer", "NAME", values: .timers(), help: "Which timer; fast unless given.")
  static let from: Option = Option(
    "from", "DAY", aliases: ["since"], phrase: .days,
    help: "The first day, such as monday, \"Jan 5\", 7d or 2026-03-01.")
  static let to: Option = Option(
    "to", "DAY", aliases: ["until"], phrase: .days, help: "The last day.")
  static let on: Option = Option(
    "on", "RANGE", phrase: .days, help: "A day or a range, such as \"last week\", 2025 or 2025-07.")
  static let year: Option = Option("year", "YEAR", help: "One calendar year, such as 2025.")
  static let limit: Option = Option("limit", "N", letter: "n", help: "At most this many.")
  static let all: Option = Option("all", help: "Leaves nothing out.")
  static let note: Option = Option("note", "TEXT", help: "A note for its history record.")
  static let csv = Option("csv", help: "Lists as CSV, which imports again.")
  static let names: Option = Option("names", help: "Prints only the names, one to a line.")
}
