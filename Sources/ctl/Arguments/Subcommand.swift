/// A command such as `ctl status`. To add one, write such a type and list it in `Program.commands`.
///
/// The static members declare it once, for parsing, `--help`, the manual and completions. Swift
/// makes each only when it is read, so a run pays for no help that it does not print. An instance
/// is one run: the initializer turns the arguments into typed properties, and `run` does the work.
protocol Subcommand: SendableMetatype {
  static var name: String { get }
  /// Other names that it answers to.
  static var aliases: [String] { get }
  static var operands: Operands { get }
  static var options: [Option] { get }
  /// One sentence.
  static var summary: String { get }
  /// More about it, a paragraph to a line.
  static var details: String { get }
  static var examples: [String] { get }
  /// Words that a shell can offer for the first operand.
  static var completions: [String] { get }
  /// What a shell can offer for any operand.
  static var operandValues: Values { get }
  /// What to say to somebody who tries an option that it does not have, by that option's name.
  static var adviceOnOptions: [String: String] { get }
  /// What `--help` lists between the options and the examples.
  static var helpSections: [Help.Section] { get }

  /// A page to show in place of the usual one, when an operand comes with `--help`.
  static func helpPage(about operand: String) -> String?

  /// Whether a word such as `-x` is an operand after these, where otherwise it is an option.
  static func takesAsOperand(_ dashedWord: String, after operands: [String]) -> Bool

  init(_ arguments: Arguments) throws
  func run() throws
}

extension Subcommand {
  static var aliases: [String] { [] }
  static var operands: Operands { .nothing }
  static var operandValues: Values { .nothing }
  static var options: [Option] { [] }
  static var details: String { "" }
  static var completions: [String] { [] }
  static var adviceOnOptions: [String: String] { [:] }
  static var helpSections: [Help.Section] { [] }

  static func helpPage(about operand: String) -> String? { nil }
  static func takesAsOperand(_ dashedWord: String, after operands: [String]) -> Bool { false }

  /// Its name, then its aliases.
  static var names: [String] { [name] + aliases }

  static func option(spelled word: String) -> Option? {
    let name = OptionWord(word).name
    return options.first { $0.isCalled(name) }
  }
}

/// What may follow a command's name besides options, with its spelling in a usage line.
enum Operands {
  case nothing
  /// At most one. Whether it may be left out is for the command to say.
  case one(String)
  case many(String)

  var usage: String? {
    switch self {
    case .nothing: nil
    case .one(let usage), .many(let usage): usage
    }
  }

  var limit: Int {
    switch self {
    case .nothing: 0
    case .one: 1
    case .many: .max
    }
  }
}
