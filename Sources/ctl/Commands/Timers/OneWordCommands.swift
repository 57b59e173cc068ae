import Client
import Core

/// A command that sends one action, whose only argument is the timer.
protocol OneWordCommand: Subcommand {
  static var actionName: String { get }
  var arguments: Arguments { get }

  /// The grammar that finds the timer if none is named. Without one, that is the fast.
  static var grammar: Grammar? { get }
}

extension OneWordCommand {
  static var actionName: String { name }
  static var operands: Operands { .one("[NAME]") }
  static var operandValues: Values { .timers() }
  static var options: [Option] { [.timer, .json] }

  static var grammar: Grammar? { nil }

  func run() throws {
    let timer = try arguments.namedTimer()
    if timer == nil, let grammar = Self.grammar {
      return try TypedWords(grammar: grammar).sendAndReport(asJSON: arguments.has(.json))
    }
    let command = Command(Self.actionName, ["timer": timer?.json])
    try Connection().sendAndReport(command.json, asJSON: arguments.has(.json))
  }
}

struct CancelCommand: OneWordCommand {
  static let name: String = "cancel"
  static let aliases: [String] = ["reset"]
  static let actionName: String = "reset"
  static let summary: String = "Discards the running fast, or another timer's run."
  static let examples: [String] = ["ctl cancel", "ctl cancel tea"]

  let arguments: Arguments

  init(_ arguments: Arguments) {
    self.arguments = arguments
  }
}

struct ToggleCommand: OneWordCommand {
  static let name: String = "toggle"
  static let summary: String = "Starts the fast, or ends it if it runs."
  static let details: String = "It is made for a key binding. A paused timer is resumed."
  static let examples: [String] = ["ctl toggle"]

  let arguments: Arguments

  init(_ arguments: Arguments) {
    self.arguments = arguments
  }
}

struct PauseCommand: OneWordCommand {
  static let name: String = "pause"
  static let summary: String = "Pauses a timer other than the fast."
  static let details: String = "If only one is running, it needs no name."
  static let examples: [String] = ["ctl pause", "ctl pause tea"]
  static let grammar: Grammar? = .pause

  let arguments: Arguments

  init(_ arguments: Arguments) {
    self.arguments = arguments
  }

}

struct ResumeCommand: OneWordCommand {
  static let name: String = "resume"
  static let aliases: [String] = ["continue"]
  static let summary: String = "Resumes a paused timer."
  static let details: String = "If only one is paused, it needs no name."
  static let examples: [String] = ["ctl resume", "ctl resume tea"]
  static let grammar: Grammar? = .resume

  let arguments: Arguments

  init(_ arguments: Arguments) {
    self.arguments = arguments
  }

}

struct ShareCommand: OneWordCommand {
  static let name: String = "share"
  static let summary: String = "Tells friends where the fast stands."
  static let examples: [String] = ["ctl share"]

  let arguments: Arguments

  init(_ arguments: Arguments) {
    self.arguments = arguments
  }
}
