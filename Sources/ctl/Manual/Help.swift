import Core

/// `--help`.
enum Help {
  static var overview: String {
    let examples = ["ctl send start goal=16h", "ctl status", "ctl send finish", "ctl history"]
    let lines =
      ["Usage: ctl COMMAND [ARGUMENTS]", "", Program.summary, "", "Commands:"]
      + list(Program.commands.map { ($0.name, $0.summary) })
    return
      (lines + ["", "Examples:"] + examples.map { "  " + $0 } + [
        "", "\"ctl COMMAND --help\" says more.", Program.statuses,
      ]).joined(separator: "\n")
  }

  static func page(_ command: Subcommand, topic: String? = nil) -> String {
    if command.name == "send", let action = topic.flatMap({ try? Catalog.definition(of: $0) }) {
      let arguments = list(action.parameters.map { ($0.usage, $0.explanation) })
      return
        (["Usage: ctl send \(action.name) [KEY=VALUE …]", "", action.explanation]
        + section("Arguments", arguments))
        .joined(separator: "\n")
    }
    let lines = [
      ["Usage: " + command.usage, "", command.summary],
      command.paragraphs.flatMap { [""] + $0.wrapped(to: 80) },
      section("Options", list(command.options.map { ($0.usage, $0.explanation) })),
      section(
        "Actions",
        command.name == "send" ? list(Catalog.actions.map { ($0.name, $0.explanation) }) : []),
      section(
        "Events",
        command.name == "wait"
          ? Catalog.events.joined(separator: " ").wrapped(to: 78).map { "  " + $0 } : []),
      section("Examples", command.examples.map { "  " + $0 }),
    ]
    return lines.joined().joined(separator: "\n")
  }

  private static func section(_ title: String, _ lines: [String]) -> [String] {
    lines.isEmpty ? [] : ["", title + ":"] + lines
  }

  private static func list(_ items: [(term: String, text: String)]) -> [String] {
    let indent = (items.map(\.term.width).max() ?? 0) + 4
    return items.flatMap { term, text in
      text.wrapped(to: max(80 - indent, 30)).enumerated().map {
        ($0 == 0 ? "  " + term : "").padded(to: indent) + $1
      }
    }
  }
}

extension Subcommand {
  var paragraphs: [String] { details.lines.filter { !$0.isEmpty } }
  var usage: String {
    ["ctl", name, options.isEmpty ? "" : "[OPTIONS]", operands].filter { !$0.isEmpty }.joined(
      separator: " ")
  }
}

extension Definition {
  var explanation: String {
    summary + (aliases.isEmpty ? "" : " Also called \(aliases.listed("or")).")
  }
}

extension Declaration {
  var explanation: String { (isRequired ? "Required. " : "") + help }

  var usage: String {
    let value =
      switch kind {
      case .choice(let choices): choices.joined(separator: "|")
      case .flag: "true|false"
      case .list: "A,B"
      case .due: "DAY|TIME"
      default: "\(kind)".uppercased()
      }
    return "\(name)=\(value)"
  }
}
