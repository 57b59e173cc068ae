import Core

/// An option such as `--json` or `--limit N`. Its name alone identifies it in ``Arguments``.
struct Option: Sendable {
  let name: String
  /// What stands for its value in a usage line, if it takes one.
  let placeholder: String?
  /// The only values that it takes. If there are none, it takes any.
  let choices: [String]
  let help: String

  init(_ name: String, _ placeholder: String? = nil, choices: [String] = [], help: String) {
    self.name = name
    self.placeholder = placeholder
    self.choices = choices
    self.help = help
  }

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
  static let timer: Option = Option("timer", "NAME", help: "Which timer; fast unless given.")
  static let from: Option = Option(
    "from", "DAY", help: "The first day, such as 2026-03-01, monday or \"7d ago\".")
  static let to: Option = Option("to", "DAY", help: "The last day.")
  static let limit: Option = Option("limit", "N", help: "At most this many.")
  static let all: Option = Option("all", help: "Leaves nothing out.")
}
