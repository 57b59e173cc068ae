import Client
import Core

struct StopCommand: Subcommand {
  private static let atOption: Option = Option(
    "at", "TIME", aliases: ["end"], phrase: .time, help: "When it ended.")

  static let name: String = "stop"
  static let aliases: [String] = ["finish", "end"]
  static let operands: Operands = .many("[TIME]")
  static let operandValues: Values = .timers()
  static let options: [Option] = [.note, atOption, .timer, .json]
  static let summary: String = "Ends the fast and adds it to the history."
  static let details: String = """
    TIME is when it ended, if not now. +16h counts from the start. A timer's name ends that timer.
    """
  static let examples: [String] = [
    "ctl stop", "ctl stop 12:30 --note 'felt fine'", "ctl stop +16h", "ctl stop tea",
  ]

  private let action: TypedAction
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    let operands = try TimerOperands(arguments)
    var time = arguments.text(Self.atOption)
    if let text = operands.words.joined(separator: " ").nonEmpty {
      try arguments.refuse([Self.atOption], because: "the time is \(text.quoted) already")
      try Self.check(time: text, suggestion: operands.suggestion)
      time = text
    }
    action = TypedAction(
      "finish", ["timer": operands.name, "at": time, "note": arguments.text(.note)])
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    do {
      try action.sendAndReport(asJSON: printsJSON)
    } catch var refusal as Refusal where refusal.code == .notRunning && action["timer"] == nil {
      if let other = try Connection().timers().first(where: \.isActive) {
        refusal.message += " \(other.command("stop")) ends \(other.title)."
      }
      throw refusal
    }
  }

  /// Words that are no time may have been meant as a timer's name or as a note.
  private static func check(time text: String, suggestion: String) throws {
    do {
      _ = try TimeReader.past.moment(text)
    } catch {
      let beginsWithLetter = text.first?.isLetter ?? false
      let isOtherText = beginsWithLetter && !TimeReader.past.isDayOrTime(text)
      guard isOtherText else { throw UsageError("\(error)") }
      throw UsageError(
        "\(text.quoted) is no time such as 12:30, and no timer.\(suggestion) A note needs --note.")
    }
  }
}
