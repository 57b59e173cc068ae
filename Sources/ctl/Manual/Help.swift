import Core

/// The text of `--help`. It is laid out for a standard terminal, whatever the real one's width.
enum Help {
  /// A titled list. One with no lines is left out.
  struct Section {
    private static let indent: Int = "".indented.width
    /// The least room between a term and its explanation.
    private static let gap: Int = 2
    /// Beside very long terms, explanations run over the width instead of getting narrower.
    private static let narrowestExplanation: Int = 30

    private let title: String
    private let body: [String]

    init(_ title: String, lines: [String]) {
      self.title = title
      body = lines.map(\.indented)
    }

    /// Running text.
    init(_ title: String, text: String) {
      self.init(title, lines: text.wrapped(to: Terminal.standardWidth - Self.indent))
    }

    /// Terms on the left, with their explanations lined up on the right.
    init(_ title: String, terms: [Term]) {
      let termWidth = terms.map(\.usage.width).reduce(0, max) + Self.gap
      let room = max(Terminal.standardWidth - Self.indent - termWidth, Self.narrowestExplanation)
      var lines: [String] = []
      for term in terms {
        lines += term.explanation.wrapped(to: room).lined(upAfter: term.usage.padded(to: termWidth))
      }
      self.init(title, lines: lines)
    }

    fileprivate var lines: [String] { body.isEmpty ? [] : ["", title + ":"] + body }
  }

  static var overview: String {
    let examples = ["ctl start", "ctl", "ctl stop 12:30", "ctl history last week"]
    var lines = ["Usage: ctl COMMAND [ARGUMENTS]", "", Program.summary]
    let nameWidth = Program.commandNames.map(\.width).max() ?? 0
    for (title, commands) in Program.groups {
      let terms = commands.map { command in
        Term(usage: command.name.padded(to: nameWidth), explanation: command.summary)
      }
      lines += Section(title, terms: terms).lines
    }
    lines += Section("Examples", lines: examples).lines
    lines += ["", "\"ctl COMMAND --help\" says more.", ExitStatus.explanation]
    return lines.joined(separator: "\n")
  }

  /// The page for a command, or for `topic` if the command has one about that.
  static func page(for command: any Subcommand.Type, topic: String? = nil) -> String {
    if let topic, let page = command.helpPage(about: topic) { return page }
    var lines = ["Usage: " + command.usage, "", command.summary]
    for paragraph in command.paragraphs {
      lines.append("")
      lines += paragraph.wrapped(to: Terminal.standardWidth)
    }
    lines += Section("Options", terms: command.options.map(\.term)).lines
    lines += command.helpSections.flatMap(\.lines)
    lines += Section("Examples", lines: command.examples).lines
    return lines.joined(separator: "\n")
  }

  static func page(for action: Definition) -> String {
    var lines = ["Usage: ctl send \(action.name) [KEY=VALUE …]", "", action.explanation]
    lines += Section("Arguments", terms: action.parameters.map(\.term)).lines
    return lines.joined(separator: "\n")
  }
}
