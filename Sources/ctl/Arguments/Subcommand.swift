import Core
import Host
import Posix

/// A command, declared once for parsing, `--help`, the manual and completions.
struct Subcommand: Sendable {
  let name: String
  /// What follows the name, as in `[POINTER]`.
  var operands: String = ""
  let summary: String
  var details: String = ""
  var options: [Option] = []
  /// Words that its first operand can be.
  var choices: @Sendable () -> [String] = { [] }
  var examples: [String] = []
  let run: @Sendable (Invocation) throws -> Void
}

struct Option: Sendable {
  let name: String
  /// The placeholder for its value, if it takes one.
  let value: String?
  let help: String
  let choices: [String]

  init(_ name: String, _ value: String? = nil, _ help: String, choices: [String] = []) {
    self.name = name
    self.value = value
    self.help = help
    self.choices = choices
  }

  var usage: String { "--" + name + (value.map { " " + $0 } ?? "") }
  var explanation: String { choices.isEmpty ? help : "\(help) One of \(choices.listed("or"))." }

  static let json: Option = Option("json", nil, "Prints JSON.")
  static let timer: Option = Option("timer", "NAME", "Which timer; fast unless given.")
  static let from: Option = Option(
    "from", "DAY", "The first day, such as 2026-03-01, monday or \"7d ago\".")
  static let to: Option = Option("to", "DAY", "The last day.")
  static let limit: Option = Option("limit", "N", "At most this many.")
  static let all: Option = Option("all", nil, "Leaves nothing out.")
  static let tag: Option = Option("tag", "NAME", "Only those with this tag.")
}

/// One run of a command: its operands and options, and the caller's time and settings.
struct Invocation {
  private(set) var operands: [String] = []
  private(set) var wantsHelp: Bool = false
  private var values: [String: String] = [:]

  init(_ words: ArraySlice<String>, for command: Subcommand) throws {
    var words = words
    while let word = words.popFirst() {
      if word == "--" {
        operands += words
        break
      } else if word == "--help" || word == "-h" {
        wantsHelp = true
      } else if let spelling = word.after("--") {
        let (name, attached) =
          spelling.halves(at: "=").map { ($0, Optional($1)) } ?? (spelling, nil)
        let option =
          try command.options.first { $0.name == name }
          ?! UsageError(
            "\(command.name) has no option \(word.quoted).\(command.options.map { "--" + $0.name }.suggestion(for: "--" + name))"
          )
        guard option.value != nil || attached == nil else {
          throw UsageError("--\(name) takes no value.")
        }
        let value =
          try option.value == nil ? "" : attached ?? words.popFirst()
          ?! UsageError("--\(name) needs a value: \(option.usage).")
        guard option.choices.isEmpty || option.choices.contains(value) else {
          throw UsageError("--\(name) is \(option.choices.listed("or")), not \(value.quoted).")
        }
        values[name] = value
      } else {
        operands.append(word)
      }
    }
    let most = command.operands.contains("…") ? .max : command.operands.words.count
    guard wantsHelp || operands.count <= most else {
      throw UsageError("\(command.name) does not take \(operands[most].quoted).")
    }
  }

  subscript(option: Option) -> String? { values[option.name] }

  func has(_ option: Option) -> Bool { values[option.name] != nil }

  /// Reads an option's value, where a bad one is wrong usage.
  func read<Value>(_ option: Option, _ read: (String) throws -> Value) throws -> Value? {
    do { return try self[option].map(read) } catch {
      throw UsageError("--\(option.name): \(error)")
    }
  }

  func count(_ option: Option) throws -> Int? {
    try read(option) {
      try Int($0).flatMap { (0..<1 << 53).contains($0) ? $0 : nil }
        ?! Refusal.invalid("\($0.quoted) is not a whole number.")
    }
  }

  func day(_ option: Option) throws -> Day? { try read(option, TimeReader.past.day) }

  var isNarrowed: Bool { [.from, .to, .tag, .timer].contains(where: has) }

  /// The limit for a list: a screenful, unless all of it, a range or JSON was asked for.
  func listLimit(_ screenful: Int) throws -> Int? {
    try count(.limit) ?? ([.all, .json, .from, .to].contains(where: has) ? nil : screenful)
  }
}

extension TimeReader {
  static var past: TimeReader { TimeReader(now: .now, zone: .system, direction: .past) }
  static var future: TimeReader { TimeReader(now: .now, zone: .system, direction: .future) }
}

extension Wording {
  static func current(
    _ preferences: Preferences = Configuration.load().preferences, at now: Instant = .now
  ) -> Wording {
    Wording(now: now, zone: .system, usesTwelveHours: preferences.usesTwelveHours)
  }
}
